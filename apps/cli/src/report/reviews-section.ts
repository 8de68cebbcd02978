import type { Finding } from '@twinlake/contracts';
import { counted, formatCount } from '@twinlake/insight';
import type { ReviewReport } from '../review-report.js';
import { indent } from './layout.js';

const LISTED_FAILURES = 10;

export function reviewsSection(report: ReviewReport): string[] {
  const { model, verdicts, cached, tokens, failures, unfinished } = report;
  const given = Object.entries(verdicts).filter(([, count]) => count > 0);
  const pairs = given.reduce((sum, [, count]) => sum + count, 0);
  const results = given.map(([verdict, count]) => `${formatCount(count)} ${verdict}`);
  const gaps = failures
    .slice(0, LISTED_FAILURES)
    .map(({ table, keeper, reason }) => `Failed: ${table.name} in ${keeper.name}: ${reason}`);
  if (failures.length > LISTED_FAILURES)
    gaps.push(`${formatCount(failures.length - LISTED_FAILURES)} more failed: use --format json.`);
  if (unfinished > 0) gaps.push(`Not reviewed: ${counted(unfinished, 'finding')}.`);
  const cost = `${formatCount(cached)} from the cache, ${counted(tokens, 'token')}`;
  return [
    `Reviews by ${model}: ${[counted(pairs, 'pair'), ...results].join(', ')}. ${cost}`,
    ...indent(gaps),
  ];
}

/** All are listed: a model's word alone has taken them off the report. */
export function hiddenByReviewSection(hidden: readonly Finding[]): string[] {
  if (hidden.length === 0) return [];
  const lines = hidden.map(
    ({ table, keeper, review }) =>
      `${table.name} in ${keeper.name}. The model says: ${review?.reason ?? ''}`,
  );
  return [`Hidden by the review: ${counted(hidden.length, 'finding')}`, ...indent(lines)];
}
