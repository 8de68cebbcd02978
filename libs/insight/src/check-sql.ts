import { isLocation, partsOf, qualified, type TableRef } from '@twinlake/contracts';
import type { ShownPair } from '@twinlake/contracts/console';
import type { ColumnRow } from './column-rows.js';

/**
 * Standard SQL that counts the table's rows that the keeper lacks, for a pair without a
 * fresh check. Null if a column has no match, since a count of 0 would then mislead.
 */
export function checkSql(pair: ShownPair, rows: readonly ColumnRow[]): string | null {
  const own = rows.filter(({ column }) => column);
  if (own.length === 0 || own.some(({ keeperColumn }) => !keeperColumn)) return null;
  // Alone, a name in double quotes is a text in Spark and Hive, and would be equal on both sides.
  const select = (side: 'column' | 'keeperColumn'): string =>
    own.map((row) => qualified(['t', ...(row[side]?.name ?? '').split('.')])).join(', ');
  const [table, keeper] = [nameOf(pair.table), nameOf(pair.keeper)];
  const isOneCatalog = pair.table.namespace === pair.keeper.namespace;
  // A name that could mean the other table would compare one table with itself, and count 0.
  const isClear = table !== null && keeper !== null && isOneCatalog;
  return [
    '-- Standard SQL, as Trino and PostgreSQL take it. Spark and Hive want ` in place of ".',
    ...(isClear ? [] : ["-- Put in your engine's names for <copy> and <keeper>."]),
    'SELECT count(*) AS missing_rows',
    'FROM (',
    `  SELECT ${select('column')}`,
    `  FROM ${isClear ? table : '<copy>'} AS t`,
    '  EXCEPT ALL',
    `  SELECT ${select('keeperColumn')}`,
    `  FROM ${isClear ? keeper : '<keeper>'} AS t`,
    ') AS missing',
  ].join('\n');
}

function nameOf(table: TableRef): string | null {
  const parts = isLocation(table) ? null : partsOf(table.name);
  return parts && qualified(parts);
}
