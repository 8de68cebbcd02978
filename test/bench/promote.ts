// Times `twinlake promote` beside a MERGE that was written by hand for the same Bronze folder.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inCheckout } from '../infra/checkout.js';
import { icebergCatalog, sparkEnv, sparkJob } from '../infra/spark.js';
import { writeOrders } from '../lakehouse/bronze.js';

const TARGET = 1.5;
const ROUNDS = 3;
/** What `promote` chooses in local mode, and Spark does not. */
const COLLECTOR = { 'spark.driver.defaultJavaOptions': '-XX:+UseParallelGC' };
const COLUMNS =
  'amount double, note string, order_id bigint, paid string, seen_on bigint, shop string';

/** It is given the schema, and neither counts bad values nor sets a line aside. */
const byHand = (bronze: string, table: string, range: string) => [
  `CREATE TEMPORARY VIEW bronze (${COLUMNS}, dt date) USING json OPTIONS (path '${bronze}')`,
  `CREATE TABLE IF NOT EXISTS ${table} (${COLUMNS}, dt date) USING iceberg`,
  `MERGE INTO ${table} AS stored USING (
     SELECT amount, note, order_id, paid, seen_on, shop, dt FROM (
       SELECT *, row_number() OVER (
         PARTITION BY order_id
         ORDER BY dt DESC, sha2(to_json(struct(amount, note, order_id, paid, seen_on, shop)), 256) DESC
       ) AS rank
       FROM bronze WHERE order_id IS NOT NULL AND ${range}
     ) WHERE rank = 1
   ) AS offered ON stored.order_id = offered.order_id
   WHEN MATCHED AND offered.dt >= stored.dt THEN UPDATE SET *
   WHEN NOT MATCHED THEN INSERT *`,
];

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1];

const folder = await mkdtemp(join(tmpdir(), 'twinlake-promote-'));
try {
  const [bronze, warehouse] = [join(folder, 'bronze'), join(folder, 'warehouse')];
  const { lines } = await writeOrders(bronze);
  const catalog = icebergCatalog('lake', { warehouse });
  const env = { ...process.env, ...sparkEnv() };
  const loads = [
    {
      name: 'All but the last day, into a new table',
      flag: ['--to', '2026-01-26'],
      range: "dt <= '2026-01-26'",
    },
    { name: 'Every day, into that table', flag: [], range: 'true' },
  ].map((load) => ({ ...load, own: [] as number[], hand: [] as number[], tuned: [] as number[] }));

  for (let round = 0; round < ROUNDS; round++) {
    for (const { flag, range, own, hand, tuned } of loads) {
      const args = [
        'promote',
        bronze,
        '--table',
        `silver.own${round}`,
        '--key',
        'order_id',
        '--warehouse',
        warehouse,
        ...flag,
      ];
      own.push(
        await seconds(() =>
          promisify(execFile)(process.execPath, [inCheckout('dist/twinlake.js'), ...args], { env }),
        ),
      );
      hand.push(
        await seconds(() => sparkJob(byHand(bronze, `lake.silver.hand${round}`, range), catalog)),
      );
      const again = byHand(bronze, `lake.silver.tuned${round}`, range);
      tuned.push(await seconds(() => sparkJob(again, { ...catalog, ...COLLECTOR })));
    }
  }
  const digests = await sparkJob(
    ['own0', 'own1', 'hand0'].map(
      (name) => `SELECT count(*), string(sum(decimal(hash(*)))) FROM lake.silver.${name}`,
    ),
    catalog,
  );
  const isSame = new Set(digests.map(String)).size === 1;

  console.log(
    `${lines} Bronze lines, ${digests[0][0][0]} Silver rows. The median of ${ROUNDS} rounds:`,
  );
  for (const { name, own, hand, tuned } of loads) {
    const ratio = median(own) / median(hand);
    console.log(
      `${name}: ${median(own).toFixed(1)} s beside ${median(hand).toFixed(1)} s, ${ratio.toFixed(2)} times (at most ${TARGET})`,
    );
    console.log(
      `  With the same garbage collector, the hand-written job takes ${median(tuned).toFixed(1)} s: ${(median(own) / median(tuned)).toFixed(2)} times`,
    );
    if (ratio > TARGET) process.exitCode = 1;
  }
  console.log(
    `Two runs and the hand-written MERGE gave ${isSame ? 'identical' : 'DIFFERENT'} rows.`,
  );
  if (!isSame) process.exitCode = 1;
} finally {
  await rm(folder, { recursive: true, force: true });
}
