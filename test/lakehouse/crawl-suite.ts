import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { startIcebergRest } from '../infra/catalog-servers.js';
import { jarsOf } from '../infra/jars.js';
import { icebergCatalog, sparkJob } from '../infra/spark.js';
import { parseLines } from '../support/cli.js';
import { eventually } from '../support/notify-world.js';
import { serve } from '../support/server-process.js';
import type { Lakehouse } from './lakehouse.js';

const ROWS =
  "SELECT id, named_struct('zip', id, 'city', 'Porto') AS place, array(string(id)) AS tags FROM range(50)";
const LEAVES = ['id', 'place.zip', 'place.city', 'tags._element'];

export function crawlSuite(lake: Lakehouse) {
  const folder = join(lake.scratch.path, 'rest');
  const configOf = (url: string, more = {}, rest = {}) =>
    lake.scratch.save(
      'crawl.yaml',
      JSON.stringify({ catalogs: { main: { url, ...more } }, ...rest }),
    );
  const crawled = async (url: string, more = {}) => {
    const tables = parseLines(
      await lake.run('tables', 'catalog:main', '--config', configOf(url, more)),
    );
    return Object.fromEntries(tables.map((table) => [table.name, table]));
  };

  beforeAll(async () => {
    const properties = "TBLPROPERTIES ('domain' = 'sales', 'ttl' = '30d', 'password' = 'hush')";
    await sparkJob(
      [
        'CREATE DATABASE shop',
        `CREATE TABLE lake.shop.iced USING iceberg ${properties} AS ${ROWS}`,
        `CREATE TABLE shop.logged USING delta AS ${ROWS}`,
        `CREATE TABLE shop.plain USING parquet AS ${ROWS}`,
        'CREATE TABLE shop.hived (id bigint, place struct<zip: bigint, city: string>) PARTITIONED BY (day date) STORED AS parquet',
        'CREATE VIEW shop.shown AS SELECT id FROM shop.plain',
        `CREATE TABLE folder.shop.iced USING iceberg ${properties} AS ${ROWS}`,
        `CREATE TABLE folder.shop.eu.iced USING iceberg AS ${ROWS}`,
      ],
      {
        ...lake.sparkCatalog(),
        ...icebergCatalog('folder', { warehouse: `file:${folder}` }),
        'spark.sql.catalogImplementation': 'hive',
        'spark.hadoop.hive.metastore.uris': lake.metastore,
        'spark.sql.warehouse.dir': `file://${lake.warehouse}`,
        'spark.sql.extensions': 'io.delta.sql.DeltaSparkSessionExtension',
        'spark.sql.catalog.spark_catalog': 'org.apache.spark.sql.delta.catalog.DeltaCatalog',
      },
      await jarsOf('spark-job'),
    );
  });
  const folderOf = (name: string) => ({
    namespace: 'file',
    name: `${lake.warehouse}/shop.db/${name}`,
  });

  it('gives the Hive, Iceberg and Delta tables of the Metastore', async () => {
    const tables = await crawled(lake.metastore, { databases: ['SH*'], properties: ['TTL'] });
    expect(Object.keys(tables)).toEqual(
      ['hived', 'iced', 'logged', 'plain', 'shown'].map((name) => `shop.${name}`),
    );
    for (const name of ['iced', 'logged', 'plain']) {
      expect(tables[`shop.${name}`]).toMatchObject({
        namespace: lake.hive(),
        columns: LEAVES,
        aliases: [folderOf(name)],
        owners: [expect.any(String)],
      });
    }
    expect(tables['shop.iced']).toMatchObject({ rows: 50, domain: 'sales' });
    expect(tables['shop.iced'].tags).toEqual({ domain: 'sales', ttl: '30d' });
    expect(tables['shop.hived'].columns).toEqual(['id', 'place.zip', 'place.city', 'day']);
    expect(tables['shop.shown']).toMatchObject({ type: 'view', aliases: [] });
  });

  it("gives Trino's tables, which their locations join with the Metastore's", async () => {
    const tables = await crawled(`${lake.trinos()}/iceberg`, {
      databases: ['shop'],
      user: 'writer',
    });
    expect(Object.values(tables)).toMatchObject([
      {
        namespace: lake.trinos(),
        name: 'iceberg.shop.iced',
        columns: LEAVES,
        aliases: [folderOf('iced')],
        domain: 'sales',
      },
    ]);
    const hives = await crawled(`${lake.trinos()}/hive`, { databases: ['shop'] });
    expect(hives['hive.shop.hived'].columns).toEqual(['id', 'place.zip', 'place.city', 'day']);
  });

  it("gives the tables of Iceberg's REST server, in nested namespaces too", async () => {
    const rest = await startIcebergRest(folder);
    onTestFinished(rest.stop);
    const tables = await crawled(`iceberg+${rest.url}`);
    expect(Object.keys(tables)).toEqual(['shop.eu.iced', 'shop.iced']);
    expect(tables['shop.iced']).toMatchObject({
      namespace: rest.url,
      columns: LEAVES,
      rows: 50,
      domain: 'sales',
      aliases: [{ namespace: 'file', name: `${folder}/shop/iced` }],
    });
  });

  it('proves copies from a crawl alone, and on a schedule follows renames and drops without outdating a proof', async () => {
    const { run } = lake.trino;
    await run('CREATE SCHEMA iceberg.kept');
    await run(
      'CREATE TABLE iceberg.kept.fees AS SELECT n AS id, n * 7 AS cents, CAST(n AS varchar) AS code FROM unnest(sequence(1, 900)) t(n)',
    );
    await run('CREATE TABLE iceberg.kept.fees_copy AS SELECT * FROM iceberg.kept.fees');
    const config = configOf(
      lake.metastore,
      { databases: ['kept'], every: '1s' },
      { verify: { locations: [lake.warehouse] } },
    );
    const scanned = JSON.parse(
      await lake.run('scan', lake.metastore, '--verify', '--format', 'json', '--config', config),
    );
    const proved = {
      table: { name: 'kept.fees_copy' },
      keeper: { name: 'kept.fees' },
      confidence: 'verified',
    };
    expect(scanned.findings).toMatchObject([proved]);

    const { client } = await serve(join(lake.scratch.path, 'data'), '--config', config);
    await eventually(() => client.findings()).toMatchObject([proved]);
    const [{ id }] = await client.findings();
    const crawls = async () =>
      Number(
        /crawl main",outcome="done"} (\d+)/.exec(await (await client.get('/metrics')).text())[1],
      );
    const changes = async () => (await client.json(`/api/v1/findings/${id}/case`)).changes;
    const [crawlsBefore, changesBefore] = [await crawls(), await changes()];
    await eventually(crawls).toBeGreaterThan(crawlsBefore + 2);
    expect(await changes()).toEqual(changesBefore);

    // No event tells of these writes, and they leave the count of rows as it was.
    await run('UPDATE iceberg.kept.fees SET cents = -cents');
    await eventually(async () =>
      (await client.findings()).map(({ confidence }) => confidence),
    ).not.toContain('verified');
    await run('UPDATE iceberg.kept.fees SET cents = -cents');
    await eventually(() => client.findings()).toMatchObject([proved]);

    await run('ALTER TABLE iceberg.kept.fees_copy RENAME TO iceberg.kept.spare');
    await eventually(() => client.findings()).toMatchObject([
      { ...proved, table: { name: 'kept.spare' } },
    ]);
    await run('DROP TABLE iceberg.kept.spare');
    await eventually(async () =>
      (await client.json('/api/v1/tables')).tables.map(({ name }) => name),
    ).toEqual(['kept.fees']);
    expect(await client.findings()).toEqual([]);
  });
}
