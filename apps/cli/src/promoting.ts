import { fileURLToPath } from 'node:url';
import type { Settings } from '@twinlake/contracts';
import type { Job, Outcome } from '@twinlake/promote';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';
import { CommandError, EXIT } from './exit.js';
import { choice, notBlank } from './options.js';
import type { SettingsOptions } from './settings.js';
import { promotionSection, promotionWarnings } from './report/promotion-section.js';
import { print, printJsonLine, warn } from './terminal/output.js';

export interface PromotingOptions extends SettingsOptions {
  warehouse?: string;
  metastore?: string;
  master?: string;
  from?: string;
  to?: string;
  format: 'table' | 'json';
}

/** The options of every command that merges into Iceberg. */
export function withPromotingOptions(command: Command): Command {
  return command
    .addOption(new Option('--from <date>', 'the first partition date to read').argParser(parseDate))
    .addOption(new Option('--to <date>', 'the last partition date to read').argParser(parseDate))
    .option(
      '--warehouse <folder>',
      'a folder or URL of Iceberg tables (default: ./warehouse)',
      notBlank,
    )
    .option('--metastore <url>', 'a Hive Metastore, as thrift://HOST:PORT', parseMetastore)
    .option('--master <url>', "Spark's master, for a cluster (default: local[*])", notBlank)
    .addOption(choice('--format <name>', 'form of the report', ['table', 'json']).default('table'));
}

function parseDate(value: string): string {
  const [, year, month = '', day = ''] =
    /^(\d{4})[-/._]?(\d\d|\d(?!\d))[-/._]?(\d\d?)$/.exec(value.trim()) ?? [];
  const date = `${year ?? ''}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  if (z.regexes.date.test(date)) return date;
  throw new InvalidArgumentError('Give a date with the year first, such as 2026-01-31.');
}

function parseMetastore(value: string): string {
  if (/^thrift:\/\/[^/@\s]/.test(value)) return value;
  throw new InvalidArgumentError('Give a URL such as thrift://metastore:9083.');
}

/** Runs the jobs in one Spark session, and reports on each as it ends. */
export async function runPromotions(
  jobs: readonly Omit<Job, 'from' | 'to'>[],
  { from, to, format, ...options }: PromotingOptions,
  settings: Settings,
): Promise<void> {
  if (from && to && from > to) throw new CommandError(`--from ${from} is after --to ${to}`);
  const { openSpark, promote, PromoteError } = await import('@twinlake/promote');
  // A catalog on the command line replaces the configured one whole.
  const named = (options.warehouse ?? options.metastore) ? options : settings.promote;
  const metastore = named.metastore ?? null;
  const target = { metastore, warehouse: named.warehouse ?? (metastore ? null : 'warehouse') };
  const chosen = { ...settings.promote, master: options.master ?? settings.promote.master };
  const installer = fileURLToPath(new URL('../scripts/install-spark.js', import.meta.url));
  try {
    const spark = await openSpark({ ...settings, promote: chosen }, target, installer);
    try {
      for (const job of jobs) {
        const outcome = await promote(spark, { ...job, from: from ?? null, to: to ?? null });
        await report(`${job.table.database}.${job.table.name}`, outcome, format);
      }
    } finally {
      await spark.close();
    }
  } catch (fault) {
    if (!(fault instanceof PromoteError)) throw fault;
    const isMetastores = metastore && /metastore/i.test(fault.message);
    const details = isMetastores ? [`The Metastore is ${metastore}.`] : fault.details;
    throw new CommandError(fault.message, details, fault.isSparks ? EXIT.fault : EXIT.usage);
  }
}

async function report(
  table: string,
  outcome: Outcome,
  format: PromotingOptions['format'],
): Promise<void> {
  const warnings = promotionWarnings(outcome);
  if (warnings.length > 0) warn(...warnings);
  if (format === 'json') await printJsonLine({ table, ...outcome });
  else await print(promotionSection(table, outcome));
}
