import { withoutGlobs, type BronzeFile } from './bronze-files.js';
import { cast, losses } from './casts.js';
import { sqlOf } from './column-types.js';
import type { Column } from './columns.js';
import { MARK, withQuotedFractions } from './fractions.js';
import { identifier, literal, mapOf } from './spark-sql.js';
import type { Spark } from './spark/open-spark.js';

export const STRICT = { allowSingleQuotes: 'false' };

export const LINE = ['value AS line', '_metadata.file_path AS uri'];

/** What becomes of a line. */
export const FATES = {
  row: 'row',
  blank: 'blank',
  malformed: 'is not one JSON object',
  misencoded: 'is not UTF-8',
  keyless: 'has no key',
  badKey: "has a key that cannot be cast to its column's type",
};

/** Makes the views `lines` and `files`. */
export async function readLines(spark: Spark, files: readonly BronzeFile[]): Promise<void> {
  const numbered = files.map((file, number) => ({ ...file, number }));
  const shape = 'array<struct<uri: string, path: string, day: date, number: int>>';
  await spark.rows(`CREATE OR REPLACE TEMPORARY VIEW files AS
    SELECT inline(from_json(${literal(JSON.stringify(numbered))}, '${shape}'))`);
  await spark.call(
    'text',
    'lines',
    files.map(({ path }) => withoutGlobs(path)),
    LINE,
  );
}

/**
 * Parses and casts every line once, into the view `staged`. The nth column is `cn`, and `ln`
 * counts its values that could not be cast, so that no name of the user's can meet one of ours.
 */
export async function stage(spark: Spark, columns: readonly Column[]): Promise<void> {
  const values = columns.map((column, at) => `c${at}, ${lossesOf(column, at)} AS l${at}`);
  await spark.call(
    'keep',
    'staged',
    `SELECT number, day, fate, ${values.join(', ')} FROM (${judged('lines', columns)})`,
  );
}

/** A query that adds to each line of a view its file, its fate, and its values as text (`tn`) and cast. */
export function judged(lines: string, columns: readonly Column[]): string {
  const each = (sql: (column: Column, at: number) => string): string => columns.map(sql).join(', ');
  const anyKey = (test: (at: number) => string): string =>
    columns.flatMap(({ isKey }, at) => (isKey ? test(at) : [])).join(' OR ');
  const fields = columns.flatMap(({ spellings }) =>
    spellings.map((name) => ({ name, type: 'string' })),
  );
  const shape = sqlOf({
    type: 'struct',
    fields: [...fields, { name: MARK, type: 'string' }],
  });
  const { row, blank, malformed, misencoded, keyless, badKey } = FATES;

  // Spark stops reading at the end of a line's first value. To reach the last item of this list, it has to read all of it.
  // An object costs more than a null, and is needed only where the line could close the list itself.
  const mayClose = `contains(line, ']')`;
  const last = `if(${mayClose}, ${literal(`,{"${MARK}":1}]`)}, ',null]')`;
  const list = `concat('[', ${withQuotedFractions('line')}, ${last})`;
  const isEnded = `if(${mayClose}, get(objects, 1).${identifier(MARK)} IS NOT NULL, size(objects) = 2)`;
  return `
    WITH parsed AS (
      SELECT /*+ BROADCAST(files) */ ${lines}.*, number, day,
        from_json(${list}, ${literal(`array<${shape}>`)}, ${mapOf(STRICT)}) AS objects
      FROM ${lines} JOIN files USING (uri)
    ), split AS (
      SELECT *, get(objects, 0) IS NOT NULL AND ${isEnded} AS is_object,
        ${each((column, at) => `${textOf(column)} AS t${at}`)}
      FROM parsed
    ), typed AS (
      SELECT *, ${each((column, at) => `${cast(`t${at}`, column.type)} AS c${at}`)} FROM split
    )
    SELECT *, CASE
      WHEN NOT is_object THEN if(line RLIKE '\\\\S', ${literal(malformed)}, ${literal(blank)})
      WHEN binary(line) <> encode(line, 'UTF-8') THEN ${literal(misencoded)}
      WHEN ${anyKey((at) => `nvl(trim(t${at}), '') = ''`)} THEN ${literal(keyless)}
      WHEN ${anyKey((at) => `c${at} IS NULL`)} THEN ${literal(badKey)}
      ELSE ${literal(row)} END AS fate
    FROM typed`;
}

function textOf({ spellings }: Column): string {
  const texts = spellings.map((name) => `get(objects, 0).${identifier(name)}`);
  return `coalesce(${[...texts, 'string(NULL)'].join(', ')})`;
}

function lossesOf({ type }: Column, at: number): string {
  if (type === 'string') return '0';
  return typeof type === 'string'
    ? `int(t${at} IS NOT NULL AND c${at} IS NULL)`
    : losses(`t${at}`, type);
}
