import type { DeadLetterTopic } from '@twinlake/messaging/kafka';
import { Argument, InvalidArgumentError, type Command } from 'commander';
import { CommandError } from '../exit.js';
import { kafkaOption } from '../kafka-option.js';
import { choice, examples } from '../options.js';
import { settingsFrom } from '../settings.js';
import { print, warn } from '../terminal/output.js';
import { printLetterJson, printLetterTable } from './dead-letters-listing.js';

interface TopicOptions {
  kafka: string[];
  config?: string;
}

type Kafka = typeof import('@twinlake/messaging/kafka');

const LIST = 'dead-letters list --kafka localhost:9092';
const REPLAY = 'dead-letters replay --kafka localhost:9092';

export function addDeadLetters(program: Command): void {
  const parent = program
    .command('dead-letters')
    .description('List or replay the Kafka messages that could not be read')
    .addHelpText('after', examples(LIST, REPLAY));
  const add = (name: string, description: string): Command =>
    parent
      .command(name)
      .description(description)
      .addOption(kafkaOption().makeOptionMandatory())
      .option('--config <file>', "YAML configuration file, with the services' topics and login");

  add('list', 'Print where each dead letter came from, and why')
    .addOption(choice('--format <format>', 'how to print them', ['table', 'json']).default('table'))
    .option('--values', "also print the messages' contents, which may hold SQL and user names")
    .addHelpText('after', examples(LIST, `${LIST} --format json --values`))
    .action(list);

  add('replay', 'Publish dead letters again to the topics that they came from')
    .addArgument(
      new Argument('[id...]', 'ids from the list; without any, every letter').argParser(addId),
    )
    .option('--again', 'also send those that were replayed before')
    .addHelpText('after', examples(REPLAY, `${REPLAY} 0:17 0:18`, `${REPLAY} --again`))
    .action(replay);
}

function addId(value: string, earlier: readonly string[] = []): string[] {
  const [, partition = '0', offset] = /^(?:(\d{1,9}):)?(\d{1,15})$/.exec(value) ?? [];
  if (offset === undefined) throw new InvalidArgumentError('An id is PARTITION:OFFSET, as 0:17.');
  return [...earlier, `${Number(partition)}:${Number(offset)}`];
}

function list(options: TopicOptions & { format: string; values?: true }): Promise<void> {
  const printLetters = options.format === 'json' ? printLetterJson : printLetterTable;
  return withTopic(options, (topic) => printLetters(topic.letters(), options.values ?? false));
}

function replay(ids: string[], options: TopicOptions & { again?: true }): Promise<void> {
  return withTopic(options, async (topic, { replayDeadLetters }) => {
    const unknown = ids.filter((id) => !topic.covers(id));
    if (unknown.length > 0) {
      throw new CommandError(`no dead letter has the id ${unknown.join(', ')}; nothing was sent`);
    }
    const { sent, replayedBefore, skipped } = await replayDeadLetters(topic, {
      ids: ids.length > 0 ? new Set(ids) : null,
      again: options.again ?? false,
    });
    for (const { id, cause } of skipped) warn(`Skipped ${id}: ${cause}`);
    const before = `Left out ${replayedBefore} replayed before; --again sends those too.`;
    await print([
      `Replayed ${sent} dead ${sent === 1 ? 'letter' : 'letters'}.`,
      ...(replayedBefore > 0 ? [before] : []),
    ]);
  });
}

async function withTopic(
  options: TopicOptions,
  work: (topic: DeadLetterTopic, kafka: Kafka) => Promise<void>,
): Promise<void> {
  const { kafka: settings } = await settingsFrom(options);
  const kafka = await import('@twinlake/messaging/kafka');
  const topic = new kafka.DeadLetterTopic({ brokers: options.kafka, settings });
  try {
    await topic.open();
    await work(topic, kafka);
  } catch (error) {
    if (error instanceof kafka.KafkaSetupError) throw new CommandError(error.message);
    if (!(error instanceof kafka.KafkaUnavailable)) throw error;
    throw new CommandError(`cannot reach Kafka at ${options.kafka.join(',')}`, [
      error.message,
      'Check the address, and that kafka.tls and kafka.sasl in --config suit that port.',
    ]);
  } finally {
    topic.close();
  }
}
