import { DuckDBInstance, listValue, LIST, VARCHAR } from '@duckdb/node-api';
import { ColumnSetIndex } from '@twinlake/engine';
import { columnsOf, lakeFile, sized, writesIn } from './lakes.js';
import { atLeast, atMost, percentile, shown, type Bench, type Target } from './target.js';

type Schemas = readonly (readonly string[])[];

/** Each pair of a contained table and its container is one number. */
const pairOf = (contained: number, container: number) => contained * 2 ** 24 + container;

function byIndex(schemas: Schemas): number[] {
  const index = new ColumnSetIndex();
  const tables = new Map<object, number[]>();
  schemas.forEach((columns, table) => {
    const set = index.intern(columns);
    if (!tables.get(set)?.push(table)) tables.set(set, [table]);
  });
  const clusters = [...index.all()].filter((set) => set.isCentre).map((set) => set.contained());
  const pairs: number[] = [];
  for (const set of new Set(clusters.flat())) {
    for (const container of set.containing()) {
      for (const b of tables.get(container)) {
        for (const a of tables.get(set)) if (a !== b) pairs.push(pairOf(a, b));
      }
    }
  }
  return pairs;
}

/** Widest first, a schema joins every centre that contains it, or becomes one. Then each cluster's pairs are tried. */
function byCentres(schemas: Schemas): number[] {
  const tables = schemas.map((columns, id) => ({ id, columns, set: new Set(columns) }));
  type Table = (typeof tables)[number];
  const isWithin = (a: Table, b: Table) => a.columns.every((column) => b.set.has(column));
  const clusters: Table[][] = [];
  for (const table of tables.sort((a, b) => b.set.size - a.set.size)) {
    const homes = clusters.filter((cluster) => isWithin(table, cluster[0]));
    for (const home of homes) home.push(table);
    if (homes.length === 0) clusters.push([table]);
  }
  const pairs = new Set<number>();
  for (const cluster of clusters) {
    for (const a of cluster) {
      for (const b of cluster) if (a !== b && isWithin(a, b)) pairs.add(pairOf(a.id, b.id));
    }
  }
  return [...pairs];
}

const COLUMNS = 'cells AS (SELECT id, len(columns) AS width, unnest(columns) AS name FROM schemas)';

const JOIN = `WITH ${COLUMNS}
  SELECT a.id, b.id FROM cells a JOIN cells b ON a.name = b.name
  WHERE a.id <> b.id AND a.width <= b.width
  GROUP BY a.id, b.id, a.width HAVING count(*) = a.width`;

/** The index's own idea, written as SQL. It has no target. */
const JOIN_BY_RAREST = `WITH ${COLUMNS},
  uses AS (SELECT name, count(*) AS n FROM cells GROUP BY name),
  rarest AS (SELECT id, arg_min(name, n) AS name FROM cells JOIN uses USING (name) GROUP BY id)
  SELECT a.id, b.id FROM rarest JOIN cells USING (name)
  JOIN schemas a ON a.id = rarest.id JOIN schemas b ON b.id = cells.id
  WHERE a.id <> b.id AND list_has_all(b.columns, a.columns)`;

/** The schemas are in the database before the time starts. */
async function duckDbOn(schemas: Schemas, folder: string) {
  const instance = await DuckDBInstance.create(':memory:', { temp_directory: `${folder}/spill` });
  const connection = await instance.connect();
  await connection.run('CREATE TABLE schemas (id INTEGER, columns VARCHAR[])');
  const appender = await connection.createAppender('schemas');
  schemas.forEach((columns, id) => {
    appender.appendInteger(id);
    appender.appendList(listValue(columns), LIST(VARCHAR));
    appender.endRow();
  });
  appender.closeSync();
  return async (sql: string) =>
    (await connection.runAndReadAll(sql)).getRows().map(([a, b]) => pairOf(Number(a), Number(b)));
}

async function timed(name: string, runs: number, work: () => number[] | Promise<number[]>) {
  const times: number[] = [];
  let pairs: number[] = [];
  while (times.length < runs) {
    const start = performance.now();
    pairs = await work();
    times.push(performance.now() - start);
  }
  const millis = percentile(times, 50);
  console.log(`  ${name.padEnd(32)}${shown(millis).padStart(7)} ms, ${shown(pairs.length)} pairs`);
  return { millis, pairs: pairs.sort((a, b) => a - b).join() };
}

export async function benchIndex(bench: Bench): Promise<Target[]> {
  const tables = sized(bench, 15_000);
  const schemas: string[][] = [];
  for await (const write of writesIn(await lakeFile(bench, tables))) schemas.push(columnsOf(write));
  console.log(`\nIndex, clusters and pairs of ${shown(tables)} tables`);
  const query = await duckDbOn(schemas, bench.folder);
  const own = await timed("the engine's index", 9, () => byIndex(schemas));
  const sgb = await timed('SGB as published', 3, () => byCentres(schemas));
  const join = await timed('DuckDB, a join on columns', 1, () => query(JOIN));
  const probe = await timed('DuckDB, by rarest column', 3, () => query(JOIN_BY_RAREST));
  const differing = [sgb, join, probe].filter(({ pairs }) => pairs !== own.pairs).length;
  return [
    atLeast('index, faster than SGB as published', sgb.millis / own.millis, 100),
    atLeast('index, faster than the join in DuckDB', join.millis / own.millis, 10),
    atMost('index, methods with other pairs', differing, 0, 'of 3'),
  ];
}
