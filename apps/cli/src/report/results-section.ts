import type { Results } from '@twinlake/client';
import { CONFIDENCES } from '@twinlake/contracts';
import { counted, formatBytes, formatCount, formatMoney, formatPercent } from '@twinlake/insight';
import { indent, joinSections } from './layout.js';

export function resultsSection({ answers, realised, underWay }: Results): string[] {
  const byConfidence = CONFIDENCES.map(
    (confidence) => `${confidence.padEnd(10)} ${precisionLine(answers.byConfidence[confidence])}`,
  );
  return joinSections([
    [`Precision by owners' answers: ${precisionLine(answers)}`, ...indent(byConfidence)],
    [`Removed: ${savingsLine(realised)}`, `Being removed: ${savingsLine(underWay)}`],
  ]);
}

function precisionLine({
  confirmed,
  rejected,
  precision,
}: Omit<Results['answers'], 'byConfidence'>): string {
  if (precision === null) return 'no answers';
  const percent = formatPercent(confirmed, confirmed + rejected);
  return `${percent} (${formatCount(confirmed)} confirmed, ${formatCount(rejected)} not a duplicate)`;
}

function savingsLine({ tables, bytes, monthly }: Results['realised']): string {
  const money = monthly.map(({ amount, currency }) => `${formatMoney(amount, currency)} a month`);
  return [counted(tables, 'table'), formatBytes(bytes), ...money].join(', ');
}
