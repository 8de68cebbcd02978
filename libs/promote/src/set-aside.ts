import { withoutGlobs } from './bronze-files.js';
import type { Column } from './columns.js';
import { literal } from './spark-sql.js';
import type { Spark } from './spark/open-spark.js';
import { FATES, judged, LINE } from './staging.js';

const EXAMPLES = 20;
const IS_ASIDE = `fate NOT IN (${literal(FATES.row)}, ${literal(FATES.blank)})`;

export interface SetAside {
  folder: string;
  /** They hold no value of a row. */
  first: { file: string; line: number; cause: string }[];
}

/**
 * Writes the lines that are no rows, by date. A second run replaces each date's, and so adds nothing.
 * Their files are read again to number the lines, since MERGE refuses a source that is numbered.
 */
export async function setAside(
  spark: Spark,
  columns: readonly Column[],
  folder: string,
): Promise<SetAside> {
  const files = await spark.rows<{ path: string }>(
    `SELECT path FROM files LEFT SEMI JOIN (SELECT number FROM staged WHERE ${IS_ASIDE}) USING (number)`,
  );
  // Within one block of a file, `place` counts the lines.
  const place = ['_metadata.file_block_start AS block', 'monotonically_increasing_id() AS place'];
  const paths = files.map(({ path }) => withoutGlobs(path));
  await spark.call('text', 'numbered', paths, [...LINE, ...place]);
  await spark.call(
    'keep',
    'placed',
    `SELECT number, day, block, place, fate, if(${IS_ASIDE}, line, NULL) AS line
    FROM (${judged('numbered', columns)})`,
  );
  await spark.call(
    'keep',
    'aside',
    `
    WITH blocks AS (
      SELECT number, block, min(place) AS first, count(*) AS lines FROM placed GROUP BY number, block
    ), shifts AS (
      SELECT number, block, path,
        sum(lines) OVER (PARTITION BY number ORDER BY block) - lines - first + 1 AS shift
      FROM blocks JOIN files USING (number)
    )
    SELECT /*+ BROADCAST(shifts) */ path AS file, place + shift AS line, fate AS cause, line AS text, day AS date
    FROM placed JOIN shifts USING (number, block) WHERE ${IS_ASIDE}`,
  );
  await spark.call('write', 'SELECT * FROM aside', folder, 'date');
  const first = await spark.rows(
    `SELECT file, line, cause FROM aside ORDER BY file, line LIMIT ${EXAMPLES}`,
  );
  return { folder, first };
}
