import { sqlOf } from './column-types.js';
import type { Column } from './columns.js';
import type { Spark } from './spark/open-spark.js';
import { FATES } from './staging.js';

export interface Tally {
  /** The lines that are rows with a key, with every repeat. */
  rows: number;
  malformed: number;
  withoutKey: number;
  /** Values in those rows that became NULL. */
  uncast: { column: string; type: string; values: number }[];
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
