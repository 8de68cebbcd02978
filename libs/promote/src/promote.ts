import { selectFiles, type Range } from './bronze-files.js';
import type { Field } from './column-types.js';
import { DATE_COLUMN, layOut } from './columns.js';
import { inferFields } from './inference.js';
import { PromoteError } from './promote-error.js';
import { setAside, type SetAside } from './set-aside.js';
import { SilverTable } from './silver-table.js';
import { identifier, literal } from './spark-sql.js';
import type { Spark } from './spark/open-spark.js';
import { hadoopPath } from './spark/spark-settings.js';
import { readLines, stage } from './staging.js';
import { tally, type Tally } from './tally.js';

export interface Job extends Range {
  folder: string;
  table: { database: string; name: string };
  key: readonly string[];
  /** Spark's types, for columns that the table does not have yet. */
  types: Readonly<Record<string, string>>;
  /** Where `_set_aside` goes. Null is the table's folder, where Iceberg's upkeep leaves it alone. */
  setAside: string | null;
  /** Whether the folder may not be there yet. The table is then made from the types, for queries to find. */
  mayBeEmpty?: boolean;
}

export interface Outcome extends Tally {
  files: number;
  /** The paths of files that have no date, or are not JSON. */
  skipped: string[];
  created: boolean;
  addedColumns: string[];
  inserted: number;
  updated: number;
  setAside: SetAside | null;
}

const NOTHING: Omit<Outcome, 'skipped'> = {
  files: 0,
  rows: 0,
  malformed: 0,
  withoutKey: 0,
  uncast: [],
  created: false,
  addedColumns: [],
  inserted: 0,
  updated: 0,
  setAside: null,
};

/** Merges Bronze into Silver. The table's rows change in one commit, which is the last step. */
export async function promote(spark: Spark, job: Job): Promise<Outcome> {
  await spark.rows('CLEAR CACHE');
  const declared = await fieldsOf(spark, job.types);
  const table = new SilverTable(spark, job.table);
  const established = await table.fields();
  const { files, skipped } = await selectFiles(spark, job.folder, job);
  if (files.length === 0) {
    const created = !established && job.mayBeEmpty === true;
    if (created) await table.create(layOut({ established: [], declared, inferred: [] }, job.key));
    return { ...NOTHING, skipped, created };
  }

  await readLines(spark, files);
  const known = [...declared, ...(established ?? [])];
  const inferred = await inferFields(spark, 'SELECT line AS text FROM lines', known);
  const layout = layOut({ established: established ?? [], declared, inferred }, job.key);
  await stage(spark, layout.columns);
  const counts = await tally(spark, layout.columns);

  await (established ? table.widen(layout) : table.create(layout));
  // Only a folder of this table's own is ever replaced, and its underscore keeps it out of any listing.
  const asideFolder = async (): Promise<string> =>
    job.setAside
      ? `${hadoopPath(job.setAside)}/_set_aside/${job.table.database}.${job.table.name}`
      : `${await table.location()}/_set_aside`;
  const aside =
    counts.malformed + counts.withoutKey > 0
      ? await setAside(spark, layout.columns, await asideFolder())
      : null;
  const merged = counts.rows > 0 ? await table.merge(layout.columns) : null;
  const added = layout.additions
    .map(({ path }) => path.join('.'))
    .filter((name) => name !== DATE_COLUMN);
  return {
    ...NOTHING,
    ...counts,
    ...merged,
    skipped,
    files: files.length,
    created: !established,
    addedColumns: established ? added : [],
    setAside: aside,
  };
}

/** Spark reads each type, as the text of a schema and so never as SQL. */
async function fieldsOf(spark: Spark, types: Job['types']): Promise<Field[]> {
  const fields: Field[] = [];
  for (const [name, type] of Object.entries(types)) {
    const value = `from_json('', ${literal(`${identifier(name)} ${type}`)})`;
    const shape = await spark.call('shape', `SELECT inline(array(${value}))`).catch(() => {
      throw new PromoteError(
        `the type of ${name} is not one of Spark's, such as date or decimal(18,2)`,
      );
    });
    fields.push(...shape.fields);
  }
  return fields;
}
