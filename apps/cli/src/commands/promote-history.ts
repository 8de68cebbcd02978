import { HISTORY_TABLES } from '@twinlake/contracts';
import { InvalidArgumentError, type Command } from 'commander';
import { CommandError } from '../exit.js';
import { addCommand, examples } from '../options.js';
import { settingsFrom } from '../settings.js';
import { runPromotions, withPromotingOptions, type PromotingOptions } from '../promoting.js';

export function addPromoteHistory(program: Command): void {
  const command = addCommand(
    program,
    'promote-history',
    "Merge Twinlake's own history into its Iceberg tables",
  ).option('--schema <name>', 'the database of the two tables', parseSchema, 'twinlake');
  withPromotingOptions(command)
    .addHelpText(
      'after',
      examples(
        'promote-history --config twinlake.yaml --metastore thrift://meta:9083 --from 2026-01-24',
      ),
    )
    .action(promoteHistory);
}

function parseSchema(value: string): string {
  if (/^\w+$/.test(value.trim())) return value.trim().toLowerCase();
  throw new InvalidArgumentError('Give a name of letters, digits and underscores.');
}

async function promoteHistory(options: PromotingOptions & { schema: string }): Promise<void> {
  const settings = await settingsFrom(options);
  const { history } = settings;
  if (!history) throw new CommandError('there is no history: set history.location in --config');
  const jobs = Object.entries(HISTORY_TABLES).map(([name, { key, types }]) => ({
    key,
    types,
    setAside: null,
    mayBeEmpty: true,
    folder: `${history.location}/${name}`,
    table: { database: options.schema, name },
  }));
  await runPromotions(jobs, options, settings);
}
