import { compareText } from '@twinlake/contracts';
import type { Column } from './columns.js';
import { literal, mapOf } from './spark-sql.js';
import { FATES } from './staging.js';

type ValueOf = (column: Column) => string;

/** By default, JSON would give times in milliseconds, and two versions could hash alike. */
const MICROS = "yyyy-MM-dd'T'HH:mm:ss.SSSSSS";
const EXACT = mapOf({
  timestampFormat: MICROS,
  timestampNTZFormat: MICROS,
  ignoreNullFields: 'true',
});

/** A query for each key's winning version among the staged rows, with its `day` and `hash`. */
export function winners(columns: readonly Column[]): string {
  const offered = offeredAmong(columns);
  const key = columns
    .filter(({ isKey }) => isKey)
    .map(offered)
    .join(', ');
  // The look-back repeats most rows, and only those of a key's last day are worth a hash.
  return `
    WITH dated AS (
      SELECT *, rank() OVER (PARTITION BY ${key} ORDER BY day DESC) AS age
      FROM staged AS offered WHERE fate = ${literal(FATES.row)}
    ), hashed AS (
      SELECT day, ${columns.map(offered).join(', ')}, ${hashOf(columns, offered)} AS hash
      FROM dated AS offered WHERE age = 1
    )
    SELECT * FROM (
      SELECT *, row_number() OVER (PARTITION BY ${key} ORDER BY hash DESC) AS place FROM hashed AS offered
    ) WHERE place = 1`;
}

/** How a query names a column of the staged rows that it calls `offered`. */
export function offeredAmong(columns: readonly Column[]): ValueOf {
  return (column) => `offered.c${columns.indexOf(column)}`;
}

/** By name and without NULLs, so that neither the order of columns nor a new one changes a row's hash. */
export function hashOf(columns: readonly Column[], valueOf: ValueOf): string {
  const members = columns
    .map((column) => [literal(column.name.toLowerCase()), valueOf(column)] as const)
    .sort(([a], [b]) => compareText(a, b));
  return `sha2(to_json(named_struct(${members.flat().join(', ')}), ${EXACT}), 256)`;
}
