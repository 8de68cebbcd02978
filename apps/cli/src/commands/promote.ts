import type { Job } from '@twinlake/promote';
import { InvalidArgumentError, type Command } from 'commander';
import { addCommand, examples, notBlank } from '../options.js';
import { settingsFrom } from '../settings.js';
import { runPromotions, withPromotingOptions, type PromotingOptions } from '../promoting.js';

interface PromoteOptions extends PromotingOptions {
  table: Job['table'];
  key: string[];
  type?: Job['types'];
  setAside?: string;
}

export function addPromote(program: Command): void {
  const command = addCommand(
    program,
    'promote',
    'Merge raw JSON into an Iceberg table, with one row for each key',
  )
    .argument('<bronze>', 'a folder or URL of date-partitioned JSON Lines', notBlank)
    .requiredOption('--table <db.name>', 'the table, which is created if it is absent', parseTable)
    .requiredOption('--key <columns>', 'the business key, with commas', addKeys)
    .option('--type <column=type>', "a new column's type in Spark; may be repeated", addType)
    .option(
      '--set-aside <folder>',
      "where _set_aside goes, for lines that are no rows (default: the table's folder)",
      notBlank,
    );
  withPromotingOptions(command)
    .addHelpText(
      'after',
      examples(
        'promote bronze/orders --table silver.orders --key order_id --warehouse warehouse',
        'promote s3://lake/bronze/orders --table silver.orders --key shop,id --metastore thrift://meta:9083 --from 2026-01-24',
      ),
    )
    .action(promote);
}

/** A Metastore keeps names in lower case, and so a folder gets them too. */
function parseTable(value: string): Job['table'] {
  const [, database, name] = /^(\w+)\.(\w+)$/.exec(value.trim().toLowerCase()) ?? [];
  if (database && name) return { database, name };
  throw new InvalidArgumentError('Give DATABASE.TABLE, in letters, digits and underscores.');
}

function addKeys(value: string, earlier: string[] = []): string[] {
  const names = value.split(',').map((name) => name.trim());
  if (names.includes('')) throw new InvalidArgumentError('Give one or more columns, with commas.');
  return [...earlier, ...names];
}

function addType(value: string, earlier: Job['types'] = {}): Job['types'] {
  const [, name, type] = /^\s*(.+?)\s*=\s*(\S.*)$/.exec(value) ?? [];
  if (name && type) return { ...earlier, [name]: type };
  throw new InvalidArgumentError("Give COLUMN=TYPE, such as 'amount=decimal(18,2)'.");
}

async function promote(folder: string, options: PromoteOptions): Promise<void> {
  const { table, key, type: types = {}, setAside = null } = options;
  await runPromotions(
    [{ folder, table, key, types, setAside }],
    options,
    await settingsFrom(options),
  );
}
