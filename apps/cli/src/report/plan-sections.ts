import { namesOf } from '@twinlake/contracts';
import { counted, formatBytes, formatCount, formatMoney } from '@twinlake/insight';
import type { Drop, Plan, Stay } from '@twinlake/retention';
import { formatSeconds } from '../amounts.js';
import { indent } from './layout.js';

const MAPPED = 10;

/** What to change, for the tables that an assumption keeps. */
const HINTS: Partial<Record<Stay['cause'], string>> = {
  'unknown-filter': '--known-filters',
  latency: '--latency',
  'cheaper-to-keep': '--accesses and --accesses-per-reader',
  'solver-time': '--solver-time',
};

export function planSections(plan: Plan, unproved: number, limit: number): string[][] {
  const list = <Item>(title: string, items: Item[], lines: (item: Item) => string[]): string[] => {
    const rest = items.length - limit;
    const more = rest > 0 ? [`${formatCount(rest)} more: use --limit all.`] : [];
    const shown = items.slice(0, limit).flatMap(lines);
    return items.length === 0 ? [] : [title, ...indent([...shown, ...more])];
  };
  return [
    summary(plan, unproved),
    list('Drop', plan.drop, (drop) => dropLines(drop, plan.currency)),
    list('Keep', plan.keep, (stay) => stayLines(stay, plan.currency)),
    assumptionLines(plan),
  ];
}

function summary(plan: Plan, unproved: number): string[] {
  const { drop, keep, currency } = plan;
  const left = `Without a proof, and so not in the plan: ${counted(unproved, 'finding')}. See scan --verify.`;
  const unprovedLines = unproved > 0 ? [left] : [];
  if (keep.length === 0) {
    return ['Plan: drop nothing, since no table is proved to be a copy.', ...indent(unprovedLines)];
  }
  const money = (amount: number): string => formatMoney(amount, currency);
  return [
    `Plan: drop ${counted(drop.length, 'table')} and keep ${formatCount(keep.length)}, which saves ${money(plan.saving)} a month`,
    ...indent([
      `These tables cost ${money(plan.costBefore)} a month now, and would cost ${money(plan.costAfter)}.`,
      plan.isOptimal
        ? 'No plan on these proofs costs less.'
        : 'It is valid, but not proved to be the cheapest: raise --solver-time.',
      ...unprovedLines,
      'This is advice, and nothing was changed. A later write to a table ends its proofs.',
    ]),
  ];
}

function dropLines(drop: Drop, currency: string): string[] {
  const { rebuild, mapping } = drop;
  const money = (amount: number): string => formatMoney(amount, currency);
  const names = namesOf({ table: drop.table, keeper: drop.source });
  const renames = mapping.slice(0, MAPPED).map((one) => `${one.keeperColumn} as ${one.column}`);
  const rest = mapping.length > MAPPED ? `, and ${formatCount(mapping.length - MAPPED)} more` : '';
  return [
    `> ${names.table}`,
    ...indent([
      `${sizeOf(drop)} | saves ${money(drop.saving)} a month | storage ${money(drop.storage)}, upkeep ${money(drop.upkeep)}, rebuilds ${money(rebuild.monthly)}`,
      `Rebuild from ${names.keeper} (${drop.relation}) in ${formatSeconds(rebuild.seconds)} | accesses a month: ${Number(rebuild.accesses.toPrecision(6))}`,
      ...(renames.length > 0 ? [`Select ${renames.join(', ')}${rest}`] : []),
      ...drop.cautions.map((caution) => `- ${caution}`),
    ]),
  ];
}

function stayLines(stay: Stay, currency: string): string[] {
  const hint = HINTS[stay.cause];
  const serves = stay.rebuilds > 0 ? ` | source of ${counted(stay.rebuilds, 'dropped table')}` : '';
  return [
    `> ${stay.table.name}`,
    ...indent([
      `${sizeOf(stay)} | costs ${formatMoney(stay.cost, currency)} a month${serves}`,
      hint ? `${stay.reason} (see ${hint})` : stay.reason,
    ]),
  ];
}

function sizeOf({ bytes }: Drop | Stay): string {
  return bytes === null ? 'size unknown' : formatBytes(bytes);
}

function assumptionLines({ assumptions: assumed, currency }: Plan): string[] {
  return [
    'Assumptions',
    ...indent([
      `Storage: ${assumed.storagePerTerabyteMonth} ${currency} a TB a month. Compute: ${assumed.computePerHour} ${currency} an hour`,
      `Reading: ${assumed.readMegabytesPerSecond} MB a second, ${assumed.readPricePerTerabyte} ${currency} a TB`,
      `Writing: ${assumed.writeMegabytesPerSecond} MB a second, ${assumed.writePricePerTerabyte} ${currency} a TB`,
      `Accesses a month: ${assumed.accesses}, and ${assumed.accessesPerReader} more for each job that reads the table`,
      `Longest rebuild: ${formatSeconds(assumed.latencySeconds)}`,
    ]),
  ];
}
