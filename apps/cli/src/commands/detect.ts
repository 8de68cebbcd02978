import { counted, formatCount } from '@twinlake/insight';
import type { Command } from 'commander';
import { CommandError } from '../exit.js';
import { Intake, type Consumer, type Crawls } from '../intake.js';
import { runOneShot, withOneShotOptions, type OneShotOptions } from '../one-shot.js';
import { addCommand, examples, inputsArgument } from '../options.js';
import { settingsFrom } from '../settings.js';
import { catalogIn } from '../sources.js';
import { print, warn } from '../terminal/output.js';
import { Progress } from '../terminal/progress.js';

export function addDetect(program: Command): void {
  const description =
    'Crawl the catalogs, read any inputs and update the findings in PostgreSQL, once';
  withOneShotOptions(addCommand(program, 'detect', description), 3600)
    .addArgument(inputsArgument('[input...]'))
    .addHelpText(
      'after',
      examples(
        'detect --database postgres://twinlake@db/twinlake --config twinlake.yaml',
        'detect lineage.jsonl thrift://metastore:9083 --database postgres://twinlake@db/twinlake',
      ),
    )
    .action(detect);
}

async function detect(inputs: string[], options: OneShotOptions): Promise<void> {
  const settings = await settingsFrom(options);
  const named = inputs.map((input) => catalogIn(input, settings));
  const others = settings.catalogs.filter((catalog) => !named.includes(catalog));
  const sources = [...inputs, ...others.map(({ name }) => `catalog:${name}`)];
  if (sources.length === 0)
    throw new CommandError('nothing to read: give an input, or set catalogs in --config');

  const intake = new Intake(settings, new Progress(process.stderr));
  const timeout = AbortSignal.timeout(Math.min(Math.ceil(options.timeout * 1000), 2 ** 31 - 1));
  const crawls: Crawls = { timeout, failures: [] };
  const feed = (accept: Consumer): Promise<void> => intake.read(sources, accept, crawls);
  const { changes, open, unfinished } = await runOneShot(options, settings, (server, batch) =>
    server.detectOnce(batch, feed),
  );
  if (unfinished > 0)
    warn(
      `--timeout ran out. Checks, reviews and removals left for the next run: ${formatCount(unfinished)}.`,
    );
  await print([
    `${counted(intake.accepted, 'event')} accepted, ${formatCount(intake.rejected.length)} refused. ` +
      `${counted(open, 'open finding')}, after ${counted(changes, 'change')}.`,
  ]);
  const [failure, ...more] = crawls.failures;
  if (failure) throw new CommandError(failure, more);
}
