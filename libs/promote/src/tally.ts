import { sqlOf } from './column-types.js';
import type { Column } from './columns.js';
import { literal } from './spark-sql.js';
import type { Spark } from './spark/open-spark.js';
import { FATES } from './staging.js';

const EXAMPLES = 20;

export interface Tally {
  /** The lines that are rows with a key, with every repeat. */
  rows: number;
  malformed: number;
  withoutKey: number;
  /** Values in those rows that became NULL. */
  uncast: { column: string; type: string; values: number }[];
}

export interface SetAside {
  folder: string;
  /** They hold no value of a row. */
  first: { file: string; line: number; cause: string }[];
}

export async function tally(spark: Spark, columns: readonly Column[]): Promise<Tally> {
  const sums = columns.map((_, at) => `sum(l${at})`).join(', ');
  const groups = await spark.rows<{ fate: string; lines: number; losses: number[] }>(
    `SELECT fate, count(*) AS lines, array(${sums}) AS losses FROM staged GROUP BY fate`,
  );
  const of = (fate: string): (typeof groups)[number] | undefined =>
    groups.find((group) => group.fate === fate);
  const lines = (...fates: string[]): number =>
    fates.reduce((sum, fate) => sum + (of(fate)?.lines ?? 0), 0);
  return {
    rows: lines(FATES.row),
    malformed: lines(FATES.malformed, FATES.misencoded),
    withoutKey: lines(FATES.keyless, FATES.badKey),
    uncast: columns
      .map(({ name, type }, at) => ({
        column: name,
        type: sqlOf(type),
        values: of(FATES.row)?.losses[at] ?? 0,
      }))
      .filter(({ values }) => values > 0),
  };
}

/** Writes the lines that are no rows, by date. A second run replaces each date's, and so adds nothing. */
export async function setAside(spark: Spark, folder: string): Promise<SetAside> {
  const aside = `
    WITH blocks AS (
      SELECT number, block, min(place) AS first, count(*) AS lines FROM staged GROUP BY number, block
    ), shifts AS (
      SELECT number, block, path,
        sum(lines) OVER (PARTITION BY number ORDER BY block) - lines - first + 1 AS shift
      FROM blocks JOIN files USING (number)
    )
    SELECT /*+ BROADCAST(shifts) */ path AS file, place + shift AS line, fate AS cause, line AS text, day AS date
    FROM staged JOIN shifts USING (number, block)
    WHERE fate NOT IN (${literal(FATES.row)}, ${literal(FATES.blank)})`;
  await spark.call('keep', 'aside', aside);
  await spark.call('write', 'SELECT * FROM aside', folder, 'date');
  const first = await spark.rows(
    `SELECT file, line, cause FROM aside ORDER BY file, line LIMIT ${EXAMPLES}`,
  );
  return { folder, first };
}
