import { counted } from '@twinlake/insight';
import { DEFAULT_ASSUMPTIONS, planRetention, type Assumptions } from '@twinlake/retention';
import { type Command, Option } from 'commander';
import { formatSeconds, parseAmount, parseSeconds, parseSpeed } from '../amounts.js';
import { CheckReport } from '../check-report.js';
import { loadLake } from '../load-lake.js';
import { addCommand, choice, examples, inputsArgument, limitOption } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { checksSection } from '../report/checks-section.js';
import { joinSections } from '../report/layout.js';
import { planSections } from '../report/plan-sections.js';
import { print, printJson, warn } from '../terminal/output.js';

interface PlanOptions extends SettingsOptions {
  format: 'table' | 'json';
  limit: number;
  accesses: number;
  accessesPerReader: number;
  readSpeed: number;
  writeSpeed: number;
  readPrice: number;
  writePrice: number;
  latency: number;
  knownFilters?: boolean;
  solverTime: number;
}

const SOLVER_SECONDS = 30;

export function addPlan(program: Command): void {
  const usual = DEFAULT_ASSUMPTIONS;
  const limit = Object.assign(limitOption(), {
    flags: '--limit <tables>',
    description: 'tables to show in each list: a number, or all',
  });
  addCommand(program, 'plan', 'Advise which proved copies to drop, for the least monthly cost')
    .addArgument(inputsArgument())
    .addOption(duration('--latency', 'the longest that a rebuild may take', usual.latencySeconds))
    .option('--accesses <n>', 'times a month that any table is needed', parseAmount, usual.accesses)
    .option(
      '--accesses-per-reader <n>',
      'further times a month, for each job that reads it',
      parseAmount,
      usual.accessesPerReader,
    )
    .option('--read-speed <n>', 'MB a second', parseSpeed, usual.readMegabytesPerSecond)
    .option('--write-speed <n>', 'MB a second', parseSpeed, usual.writeMegabytesPerSecond)
    .option('--read-price <n>', 'of a TB, besides compute', parseAmount, usual.readPricePerTerabyte)
    .option('--write-price <n>', 'the same for writing', parseAmount, usual.writePricePerTerabyte)
    .option('--known-filters', 'drop subsets even if no SQL gives their filters')
    .addOption(duration('--solver-time', 'after this, take the best plan so far', SOLVER_SECONDS))
    .addOption(
      choice('--format <format>', 'json holds every table', ['table', 'json']).default('table'),
    )
    .addOption(limit)
    .addHelpText(
      'after',
      examples(
        'plan events.jsonl s3://lake/silver',
        'plan warehouse/ --latency 15m --accesses-per-reader 0 --format json',
      ),
    )
    .action(plan);
}

function duration(flag: string, description: string, seconds: number): Option {
  return new Option(`${flag} <duration>`, description)
    .argParser(parseSeconds)
    .default(seconds, formatSeconds(seconds));
}

async function plan(inputs: string[], options: PlanOptions): Promise<void> {
  const settings = await settingsFrom(options);
  const assumptions = assumptionsOf(options);
  const lake = await loadLake(inputs, settings, { verify: true });
  const { engine, rejected, checks = new CheckReport() } = lake;

  // Findings need one keeper for a table. A plan is better for a choice of them.
  const further = engine
    .containments()
    .untried.filter(({ isSubset }) => assumptions.filtersAreKnown || !isSubset);
  let uncheckedPairs = 0;
  if (further.length > 0) {
    const { verifyFurther } = await import('../verify-further.js');
    uncheckedPairs = await verifyFurther({ engine, checks }, further, inputs, settings);
  }
  if (uncheckedPairs > 0) {
    warn(`verify.budget ran out with ${counted(uncheckedPairs, 'further pair')} unchecked.`);
  }

  const advice = await planRetention(engine.containments().proofs, {
    assumptions,
    prices: settings.prices,
    protectedTags: settings.removal.protectedTags,
    solverMillis: options.solverTime * 1000,
  });
  const unproved = engine
    .findings()
    .filter(({ confidence }) => confidence !== 'verified')
    .map(({ table, keeper, confidence }) => ({ table, keeper, confidence }));
  if (options.format === 'json') {
    await printJson({ ...advice, unproved, checks, uncheckedPairs, rejected });
  } else {
    const sections = planSections(advice, unproved.length, options.limit);
    await print(joinSections([checksSection(checks), ...sections]));
  }
}

function assumptionsOf(options: PlanOptions): Assumptions {
  return {
    accesses: options.accesses,
    accessesPerReader: options.accessesPerReader,
    readMegabytesPerSecond: options.readSpeed,
    writeMegabytesPerSecond: options.writeSpeed,
    readPricePerTerabyte: options.readPrice,
    writePricePerTerabyte: options.writePrice,
    latencySeconds: options.latency,
    filtersAreKnown: options.knownFilters ?? false,
  };
}
