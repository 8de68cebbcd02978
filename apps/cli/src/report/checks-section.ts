import { RUNGS, type RungName } from '@twinlake/contracts';
import { counted, formatBytes, formatCount } from '@twinlake/insight';
import type { CheckReport } from '../check-report.js';
import { indent } from './layout.js';

export const RUNG_NAMES: Record<RungName, string> = {
  files: 'Shared files',
  columns: 'Column types',
  counts: 'Row counts',
  bounds: 'Bounds (MMP)',
  sample: 'Sample (CLP)',
  exact: 'Exact check',
};

const LISTED = 10;

export function checksSection({
  outcomes,
  rungs,
  bytes,
  unknown,
  unfinished,
}: CheckReport): string[] {
  const pairs = Object.values(outcomes).reduce((sum, count) => sum + count, 0);
  const results = Object.entries(outcomes).map(([name, count]) => `${formatCount(count)} ${name}`);
  const width = formatCount(pairs).length;
  const ladder = RUNGS.filter((rung) => rungs[rung].pairs > 0).map((rung) => {
    const totals = rungs[rung];
    const [reached, refuted] = [totals.pairs, totals.refuted].map((count) =>
      formatCount(count).padStart(width),
    );
    return `${RUNG_NAMES[rung].padEnd(15)}${reached ?? ''} checked, ${refuted ?? ''} refuted, ${formatBytes(totals.bytes)}`;
  });
  const gaps = unknown.slice(0, LISTED).map(({ table, container, reason }) => {
    const pair = container ? ` in ${container.name}` : '';
    return `Unknown: ${table.name}${pair}: ${reason}`;
  });
  if (unknown.length > LISTED)
    gaps.push(`${formatCount(unknown.length - LISTED)} more are unknown: use --format json.`);
  if (unfinished > 0)
    gaps.push(`The budget ran out with ${counted(unfinished, 'table')} still to be checked.`);
  return [
    `Checks: ${[counted(pairs, 'pair'), ...results].join(', ')}. ${formatBytes(bytes)} read`,
    ...indent([...ladder, ...gaps]),
  ];
}
