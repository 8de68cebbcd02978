import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { freePort } from '../infra/free-port.js';
import { startHdfs } from '../infra/hdfs.js';
import { startSeaweed } from '../infra/seaweed.js';
import { sparkEnv, sparkJob } from '../infra/spark.js';
import { until } from '../infra/until.js';
import { jsonLines, launch, twinlake } from '../support/cli.js';
import { ORDERS, writeBronze, writeOrders } from './bronze.js';
import type { Lakehouse } from './lakehouse.js';

export function silverSuite(lake: Lakehouse) {
  it('makes the same rows of a million twice, which Trino reads, and is whole after a kill', async () => {
    const bronze = join(lake.scratch.path, 'million');
    const { lines, keys } = await writeOrders(bronze);
    expect(lines).toBeGreaterThan(1_000_000);
    const digest = (table: string) =>
      lake.trino.run(
        `SELECT count(*), checksum((order_id, shop, amount, seen_on, paid, note, _partition_date)) FROM iceberg.big.${table}`,
      );
    const snapshots = () =>
      lake.trino.run('SELECT snapshot_id FROM iceberg.big."stepwise$snapshots"');

    expect(await lake.promote(bronze, 'big.whole', 'order_id')).toMatchObject({
      rows: lines,
      inserted: keys,
    });
    expect(await readdir(join(lake.warehouse, 'big.db'))).toEqual(['whole']);
    const { days, perDay, lookBack } = ORDERS;
    const isLatest = `seen_on = least(order_id / ${perDay} + ${lookBack}, ${days - 1})`;
    expect(
      await lake.trino.run(
        `SELECT count(DISTINCT order_id), count_if(${isLatest}) FROM iceberg.big.whole`,
      ),
    ).toEqual([[keys, keys]]);

    // Only booleans are in this first load, so that later texts have to be cast.
    const firstDay = ['--to', '2026-01-01', '--type', 'amount=double'];
    await lake.promote(bronze, 'big.flags', 'order_id', ...firstDay);
    expect(await lake.promote(bronze, 'big.flags', 'order_id')).toMatchObject({ uncast: [] });
    expect(
      await lake.trino.run(
        'SELECT count_if(paid = ((order_id + seen_on) % 3 = 0)) FROM iceberg.big.flags',
      ),
    ).toEqual([[keys]]);

    await lake.promote(
      bronze,
      'big.stepwise',
      'order_id',
      '--from',
      '2026-01-09',
      '--to',
      '2026-01-20',
    );
    const before = [await digest('stepwise'), await snapshots()];
    const files = async () => (await readdir(join(lake.warehouse, 'big.db/stepwise/data'))).length;
    const filesBefore = await files();
    const doomed = launch(lake.promoting(bronze, 'big.stepwise', 'order_id'), { env: sparkEnv() });
    await until('the MERGE to begin a data file', async () => (await files()) > filesBefore);
    doomed.child.kill('SIGKILL');
    await doomed.ended;
    expect([await digest('stepwise'), await snapshots()]).toEqual(before);

    // The killed run has committed nothing since, either.
    expect((await lake.promote(bronze, 'big.stepwise', 'order_id')).inserted).toBeGreaterThan(0);
    expect(await digest('stepwise')).toEqual(await digest('whole'));
    expect(await lake.promote(bronze, 'big.stepwise', 'order_id')).toMatchObject({
      inserted: 0,
      updated: 0,
    });
    expect(await snapshots()).toHaveLength(2);
  });

  it('reads Bronze on S3 into a warehouse on HDFS', async () => {
    const [seaweed, hdfs] = await Promise.all([startSeaweed(), startHdfs()]);
    onTestFinished(async () => void (await Promise.all([seaweed.stop(), hdfs.stop()])));
    await seaweed.put(
      's3://lake/bronze/dt=2026-01-01/a.json',
      jsonLines([
        { id: 1, v: 'a' },
        { id: 2, v: 'b' },
      ]),
    );
    await seaweed.put(
      's3://lake/bronze/dt=2026-01-02/a.json',
      `${jsonLines([{ id: 1, v: 'c' }])}{\n`,
    );
    const { endpoint, credentials } = seaweed.writerSettings;
    const config = lake.scratch.save(
      's3.yaml',
      JSON.stringify({ s3: { endpoint, ...credentials } }),
    );
    const report = await lake.run(
      ...['promote', 's3://lake/bronze', '--table', 'silver.t', '--key', 'id', '--config', config],
      ...['--warehouse', `${hdfs.url}/warehouse`, '--set-aside', 's3://lake/aside'],
    );
    expect(report).toMatch(/2 inserted[^]*1 malformed line/);
    const catalog = 'spark.sql.catalog.far';
    const conf = {
      [catalog]: 'org.apache.iceberg.spark.SparkCatalog',
      [`${catalog}.type`]: 'hadoop',
      [`${catalog}.warehouse`]: `${hdfs.url}/warehouse`,
    };
    expect(await sparkJob(['SELECT v FROM far.silver.t ORDER BY id'], conf)).toEqual([
      [['c'], ['b']],
    ]);
  });

  it('names a Metastore that is away', async () => {
    const bronze = await writeBronze(join(lake.scratch.path, 'few'), {
      '2026-01-01.json': [{ id: 1 }],
    });
    const away = `thrift://127.0.0.1:${await freePort()}`;
    const args = ['promote', bronze, '--table', 'a.b', '--key', 'id', '--metastore', away];
    expect(await twinlake(args, { env: sparkEnv() })).toMatchObject({
      status: 3,
      stderr: expect.stringContaining(away),
    });
  });
}
