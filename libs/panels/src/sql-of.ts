import type { Finding } from '@twinlake/contracts';
import { checkSql, type ColumnRow } from '@twinlake/insight';

/** The verifier's own statement if there is one, since it names the snapshots that were compared. */
export function sqlOf(
  finding: Finding,
  rows: readonly ColumnRow[],
): { sql: string; meaning: string } | null {
  const counts = "It counts the copy's rows that the keeper lacks, and 0 means that all are there.";
  if (finding.check?.sql) {
    const meaning = `This repeats the last check in ${finding.check.engine ?? 'your engine'}. ${counts}`;
    return { sql: finding.check.sql, meaning };
  }
  const sql = checkSql(finding, rows);
  return sql === null ? null : { sql, meaning: `${counts} It reads both tables whole.` };
}
