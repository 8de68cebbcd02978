import {
  type DuplicateEvent,
  type SubscribeOptions,
  TwinlakeClient,
  TwinlakeError,
  TwinlakeKafkaClient,
} from '@twinlake/client';
import { type Command, Option } from 'commander';
import { CommandError } from '../exit.js';
import { kafkaOption } from '../kafka-option.js';
import { addCommand, choice, examples } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { LOCAL_SERVER } from '../server-client.js';
import { print, printJsonLine, warn } from '../terminal/output.js';
import { eventLine } from './watch-line.js';

interface WatchOptions extends SettingsOptions {
  from?: string;
  kafka?: string[];
  group?: string;
  fromBeginning?: boolean;
  token?: string;
  format: 'table' | 'json';
}

interface Source {
  name: string;
  events(options: SubscribeOptions): AsyncIterable<DuplicateEvent>;
}

export function addWatch(program: Command): void {
  addCommand(program, 'watch', 'Print duplicate events as they happen')
    .option('--from <url>', `the server's address (default: ${LOCAL_SERVER})`)
    .addOption(kafkaOption())
    .option('--group <name>', 'a Kafka consumer group, which goes on where it left off')
    .option('--from-beginning', 'start with the oldest event that is kept')
    .addOption(new Option('--token <token>', 'a token that may read').env('TWINLAKE_TOKEN'))
    .addOption(
      choice('--format <format>', 'a line for people, or JSON Lines', ['table', 'json']).default(
        'table',
      ),
    )
    .addHelpText(
      'after',
      examples(
        'watch --from http://127.0.0.1:8080',
        'watch --from https://twinlake.example.com --from-beginning --format json',
        'watch --kafka kafka:9092 --group audit --config twinlake.yaml',
      ),
    )
    .action(watch);
}

async function watch(options: WatchOptions, command: Command): Promise<void> {
  // An address on the command line outranks brokers in the environment.
  if (options.from !== undefined && command.getOptionValueSource('kafka') === 'cli') {
    throw new CommandError('give --from or --kafka, not both');
  }
  try {
    await printEvents(await sourceOf(options), options);
  } catch (error) {
    throw error instanceof TwinlakeError ? new CommandError(error.message) : error;
  }
}

async function sourceOf(options: WatchOptions): Promise<Source> {
  const { from, kafka: brokers, group, token } = options;
  const { kafka } = await settingsFrom(options);
  if (from === undefined && brokers) {
    const client = new TwinlakeKafkaClient({ ...kafka, brokers });
    return {
      name: `${kafka.topics.duplicates} at ${brokers.join(',')}`,
      events: (subscription) => client.subscribe({ ...subscription, group }),
    };
  }
  if (group !== undefined) throw new CommandError('--group needs --kafka');
  const url = from ?? LOCAL_SERVER;
  const client = new TwinlakeClient({ url, token });
  return { name: new URL(url).origin, events: (subscription) => client.subscribe(subscription) };
}

/** Runs until a signal comes, or the reader of the output goes away. */
async function printEvents(source: Source, { format, fromBeginning }: WatchOptions): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
  };
  process.once('SIGINT', stop).once('SIGTERM', stop);
  process.stdout.once('error', stop);
  const events = source.events({
    fromBeginning,
    signal: stopping.signal,
    onConnect() {
      warn(`Watching ${source.name}`);
    },
    onTrouble({ message }) {
      warn(`twinlake: ${message}. Still watching.`);
    },
  });
  for await (const event of events) {
    if (format === 'json') await printJsonLine(event);
    else await print([eventLine(event)]);
  }
}
