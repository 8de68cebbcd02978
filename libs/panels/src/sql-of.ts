import type { Finding } from '@twinlake/contracts';
import { checkSql, type ColumnRow } from '@twinlake/insight';

const COUNTS = "It counts the copy's rows that the keeper lacks, and 0 means that all are there.";

/**
 * The verifier's own statement while its check is fresh. That statement names the snapshots that were
 * compared, so after a write it would still count 0.
 */
export function sqlOf(
  finding: Finding,
  rows: readonly ColumnRow[],
): { sql: string; meaning: string } | null {
  const { check, resolution } = finding;
  if (check?.sql && check.fresh && !resolution) {
    const repeats = `This repeats the last check in ${check.engine ?? 'your engine'}, on the data that it read then.`;
    return { sql: check.sql, meaning: `${repeats} ${COUNTS} It does not see a later write.` };
  }
  const sql = checkSql(finding, rows);
  return sql === null
    ? null
    : { sql, meaning: `${COUNTS} It reads both tables whole, as they are now.` };
}
