import { DEFAULT_SETTINGS } from '@twinlake/contracts';
import { ColumnSetIndex, Engine } from '@twinlake/engine';
import pg from 'pg';
import { createDatabase, dropDatabase } from '../../infra/postgres.js';
import { givenOrStarted } from '../../infra/servers.js';
import { columnsOf, factsOf, lakeFile, sized, writesIn, type Write } from './lakes.js';
import { atLeast, atMost, percentile, printMillis, shown } from './target.js';
import type { Bench, Target } from './target.js';

const WARM_UP = 100;
const CHANGES = 500;
const STRIDE = 7919;

interface Change {
  table: number;
  columns: string[];
}

/** Applies a change, and gives the table's containers and the tables that it contains. */
type Method = (change: Change) => number[][] | Promise<number[][]>;

/** In turn, a table gains another's last column, and one loses its own. */
function changesTo(schemas: string[][]): Change[] {
  return Array.from({ length: WARM_UP + CHANGES }, (_, index) => {
    const table = (index * STRIDE) % schemas.length;
    const gained = [...schemas[table], schemas[(table + 50) % schemas.length].at(-1)];
    return { table, columns: index % 2 ? schemas[table].slice(0, -1) : [...new Set(gained)] };
  });
}

function inIndex(schemas: string[][]): Method {
  const index = new ColumnSetIndex();
  const tables = new Map<object, Set<number>>();
  const file = (columns: string[], table: number) => {
    const set = index.intern(columns);
    tables.set(set, (tables.get(set) ?? new Set<number>()).add(table));
    return set;
  };
  const sets = schemas.map(file);
  return ({ table, columns }) => {
    const former = sets[table];
    tables.get(former).delete(table);
    const set = (sets[table] = file(columns, table));
    if (tables.get(former).size === 0) index.release(former);
    return [set.containing(), set.contained()].map((related) =>
      related.flatMap((one) => [...tables.get(one)]),
    );
  };
}

/** It is given every advantage: numbers for names, prepared statements, and no wait for the disk. */
async function inPostgres(client: pg.Client, schemas: string[][]): Promise<Method> {
  const ids = new Map([...new Set(schemas.flat())].map((name, id) => [name, id]));
  const arrayOf = (columns: string[]) => `{${columns.map((name) => ids.get(name)).join()}}`;
  await client.query('SET synchronous_commit = off');
  await client.query('CREATE TABLE schemas (id integer PRIMARY KEY, columns integer[])');
  await client.query(
    'INSERT INTO schemas SELECT id - 1, list::integer[] FROM unnest($1::text[]) WITH ORDINALITY AS given (list, id)',
    [schemas.map(arrayOf)],
  );
  await client.query('CREATE INDEX ON schemas USING gin (columns)');
  await client.query('VACUUM ANALYZE schemas');
  const ask = async (name: string, text: string, ...values: unknown[]) =>
    (await client.query({ name, text, values })).rows.map(({ id }) => id);
  return async ({ table, columns }) => {
    const array = arrayOf(columns);
    await ask('change', 'UPDATE schemas SET columns = $1 WHERE id = $2', array, table);
    return [
      await ask('containers', 'SELECT id FROM schemas WHERE columns @> $1', array),
      await ask('contained', 'SELECT id FROM schemas WHERE columns <@ $1', array),
    ];
  };
}

/** From the event to the findings that change, which is more than the others do. */
function inEngine(writes: Write[]): Method {
  const engine = new Engine(DEFAULT_SETTINGS);
  for (const write of writes) for (const fact of factsOf(write)) engine.add(fact);
  engine.settle();
  const types = new Map(
    writes.flatMap(({ outputs }) => outputs[0].facets.schema.fields.map((one) => [one.name, one])),
  );
  return ({ table, columns }) => {
    const { namespace, name } = writes[table].outputs[0];
    const facets = { schema: { fields: columns.map((column) => types.get(column)) } };
    const eventTime = new Date().toISOString();
    engine.apply(factsOf({ eventTime, dataset: { namespace, name, facets } }));
    return [];
  };
}

async function timed(changes: Change[], method: Method) {
  const [times, answers]: [number[], string[]] = [[], []];
  for (const change of changes) {
    const start = performance.now();
    const answer = await method(change);
    times.push(performance.now() - start);
    answers.push(JSON.stringify(answer.map((tables) => tables.sort((a, b) => a - b))));
  }
  return { times: times.slice(WARM_UP), answers };
}

export async function benchSchemaChange(bench: Bench): Promise<Target[]> {
  const tables = sized(bench, 100_000);
  const writes: Write[] = [];
  for await (const write of writesIn(await lakeFile(bench, tables))) writes.push(write);
  console.log(`\nOne schema change at ${shown(tables)} tables`);
  const schemas = writes.map(columnsOf);
  const changes = changesTo(schemas);
  const index = await timed(changes, inIndex(schemas));
  const engine = await timed(changes, inEngine(writes));

  const servers = await givenOrStarted();
  const url = await createDatabase(servers.databaseUrl);
  const client = new pg.Client(url);
  try {
    await client.connect();
    const gin = await timed(changes, await inPostgres(client, schemas));
    printMillis({
      "the engine's index": index.times,
      'the engine, from event to findings': engine.times,
      'PostgreSQL with a GIN index': gin.times,
    });
    const faster = (what: string, times: number[], rank: number) => {
      const ratio = percentile(gin.times, rank) / percentile(times, rank);
      return atLeast(`schema change in the ${what}, faster than GIN at p${rank}`, ratio, 20);
    };
    const differing = gin.answers.filter((answer, at) => answer !== index.answers[at]).length;
    return [
      ...[50, 99].map((rank) => faster('index', index.times, rank)),
      ...[50, 99].map((rank) => faster('whole engine', engine.times, rank)),
      atMost('schema change, answers that differ', differing, 0, `of ${changes.length}`),
    ];
  } finally {
    await client.end();
    await dropDatabase(servers.databaseUrl, url);
    await servers.stop();
  }
}
