import { compareText } from '@twinlake/contracts';
import { DATE_COLUMN, type Column } from './columns.js';
import { identifier, literal, mapOf } from './spark-sql.js';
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

/** A query for the winners that the table lacks, or has in an older version. */
export function changesTo(table: string, columns: readonly Column[]): string {
  return `
    SELECT * FROM (${winners(columns)}) AS offered
    LEFT ANTI JOIN ${table} AS stored ON ${isSameKey(columns)} AND NOT ${isNewer(columns)}`;
}

/** The statement that gives the table each version of `source` that is newer than its own. */
export function mergeInto(table: string, source: string, columns: readonly Column[]): string {
  const offered = offeredAmong(columns);
  const names = [...columns.map(({ name }) => identifier(name)), DATE_COLUMN];
  const values = [...columns.map(offered), 'offered.day'];
  const updates = names.map((name, at) => `stored.${name} = ${values[at] ?? ''}`);
  return `
    MERGE INTO ${table} AS stored USING ${source} AS offered ON ${isSameKey(columns)}
    WHEN MATCHED AND ${isNewer(columns)} THEN UPDATE SET ${updates.join(', ')}
    WHEN NOT MATCHED THEN INSERT (${names.join(', ')}) VALUES (${values.join(', ')})`;
}

function isSameKey(columns: readonly Column[]): string {
  const offered = offeredAmong(columns);
  const keys = columns.filter(({ isKey }) => isKey);
  return keys.map((key) => `${stored(key)} = ${offered(key)}`).join(' AND ');
}

function isNewer(columns: readonly Column[]): string {
  const date = `stored.${DATE_COLUMN}`;
  return `(${date} IS NULL OR offered.day > ${date}
    OR (offered.day = ${date} AND offered.hash > ${hashOf(columns, stored)}))`;
}

function stored({ name }: Column): string {
  return `stored.${identifier(name)}`;
}

/** How a query names a column of the staged rows that it calls `offered`. */
function offeredAmong(columns: readonly Column[]): ValueOf {
  return (column) => `offered.c${columns.indexOf(column)}`;
}

/** By name and without NULLs, so that neither the order of columns nor a new one changes a row's hash. */
function hashOf(columns: readonly Column[], valueOf: ValueOf): string {
  const members = columns
    .map((column) => [literal(column.name.toLowerCase()), valueOf(column)] as const)
    .sort(([a], [b]) => compareText(a, b));
  return `sha2(to_json(named_struct(${members.flat().join(', ')}), ${EXACT}), 256)`;
}
