import { execFile } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { jarsOf } from '../infra/jars.js';
import { dbtPython } from '../infra/python.js';
import { sparkJob } from '../infra/spark.js';
import { Deployment } from '../support/cluster-deployment.js';
import type { Cluster } from '../support/cluster.js';
import { eventually } from '../support/notify-world.js';
import { startSmtpServer } from '../support/smtp-server.js';
import { writeBronze, writeOrders } from './bronze.js';
import type { Lakehouse } from './lakehouse.js';

const FEW = { days: 3, perDay: 500, lookBack: 7, twinEvery: 50 };

export function lineageSuite(lake: Lakehouse, cluster: () => Cluster) {
  /** The services on Kafka, and a Silver table that `promote` has made with the listener on. */
  async function start(silver: string, copies: string, catalogs: object = {}) {
    const smtp = await startSmtpServer();
    onTestFinished(smtp.close);
    const deployment = await Deployment.create(cluster());
    const config = {
      catalogs: {
        main: { url: lake.metastore, databases: [silver, copies], every: '2s' },
        ...catalogs,
      },
      verify: { locations: [lake.scratch.path] },
      owners: { 'sales@example.com': [`*${copies}.*`] },
      notify: {
        smtp: smtp.settings,
        emailDomains: ['example.com'],
        settle: '0s',
        minConfidence: 'verified',
      },
    };
    await deployment.start(['ingest', 'detector', 'verifier', 'notifier', 'api'], config);
    const listener = {
      'spark.extraListeners': 'io.openlineage.spark.agent.OpenLineageSparkListener',
      'spark.openlineage.transport.type': 'kafka',
      'spark.openlineage.transport.topicName': deployment.kafka.topics.events,
      'spark.openlineage.transport.properties.bootstrap.servers': deployment.brokers.join(),
      'spark.openlineage.transport.properties.key.serializer':
        'org.apache.kafka.common.serialization.StringSerializer',
      'spark.openlineage.transport.properties.value.serializer':
        'org.apache.kafka.common.serialization.StringSerializer',
    };
    const jars = await jarsOf('spark-job');
    const conf = { ...listener, 'spark.driver.extraClassPath': jars.join(delimiter) };
    const bronze = join(lake.scratch.path, `bronze/${silver}`);
    await writeOrders(bronze, FEW);
    await lake.promote(
      bronze,
      `${silver}.orders`,
      'order_id',
      '--config',
      lake.scratch.save('listen.yaml', JSON.stringify({ promote: { conf } })),
    );

    const api = await deployment.client('api');
    const tableOf = (name: string) =>
      api.json(`/api/v1/table?${new URLSearchParams({ namespace: lake.hive(), name })}`);
    await eventually(
      async () => (await tableOf(`${silver}.orders`)).upstream?.count,
    ).toBeGreaterThan(0);
    expect((await deployment.settle()).events()).toEqual([]);

    async function expectProvedAndTold() {
      await eventually(() => deployment.findings()).toMatchObject([
        {
          table: { name: expect.stringContaining(`${copies}.orders_copy`) },
          keeper: { namespace: lake.hive(), name: `${silver}.orders` },
          confidence: 'verified',
          relation: 'identical',
          rows: 1500,
          lineage: { keeperIs: 'upstream' },
        },
      ]);
      await eventually(() => smtp.mailsTo('sales@example.com').map(({ text }) => text)).toEqual([
        expect.stringContaining('orders_copy'),
      ]);
      expect(await deployment.deadLetterCount()).toBe(0);
    }
    return { deployment, listener, jars, tableOf, expectProvedAndTold };
  }

  it('proves the copy of a Spark job, whose listener first guesses a wrong path, and tells the owner', async () => {
    const { listener, jars, expectProvedAndTold } = await start('silver', 'analysts');
    await sparkJob(
      [
        'CREATE NAMESPACE lake.analysts',
        'CREATE TABLE lake.analysts.orders_copy USING iceberg AS SELECT * FROM lake.silver.orders',
        'CREATE TABLE lake.analysts.totals USING iceberg AS SELECT shop, sum(amount) AS amount FROM lake.silver.orders GROUP BY shop',
      ],
      { ...lake.sparkCatalog(), ...listener },
      jars,
    );
    await expectProvedAndTold();
  });

  it("joins a Spark job's bare paths with the crawled names", async () => {
    const { listener, jars, tableOf, expectProvedAndTold } = await start('curated', 'finance');
    await lake.trino.run('CREATE SCHEMA iceberg.finance');
    await lake.trino.run('CREATE TABLE iceberg.finance.orders_copy (LIKE iceberg.curated.orders)');
    // Without the listener's own links, only the crawl can say which tables its paths are.
    await sparkJob(
      ['INSERT OVERWRITE lake.finance.orders_copy SELECT * FROM lake.curated.orders'],
      { ...lake.sparkCatalog(), ...listener, 'spark.openlineage.facets.symlinks.disabled': 'true' },
      jars,
    );
    await expectProvedAndTold();
    expect((await tableOf('finance.orders_copy')).aliases).toEqual([
      {
        namespace: 'file',
        name: expect.stringContaining(`${lake.warehouse}/finance.db/orders_copy`),
      },
    ]);
  });

  it('does the same for a dbt-ol run on Trino', async () => {
    const trino = {
      url: `${lake.trinos()}/iceberg`,
      user: 'writer',
      databases: ['cleaned', 'marts'],
      every: '5s',
    };
    const { deployment, expectProvedAndTold } = await start('cleaned', 'marts', { trino });
    const { hostname: host, port } = new URL(lake.trino.url);
    const target = {
      type: 'trino',
      host,
      port: Number(port),
      user: 'writer',
      database: 'iceberg',
      schema: 'marts',
      threads: 1,
    };
    const transport = {
      type: 'kafka',
      topic: deployment.kafka.topics.events,
      config: { 'bootstrap.servers': deployment.brokers.join() },
    };
    const cwd = await writeBronze(join(lake.scratch.path, 'dbt'), {
      'dbt_project.yml': [
        {
          name: 'shop',
          profile: 'shop',
          models: { '+materialized': 'table' },
          flags: { send_anonymous_usage_stats: false },
        },
      ],
      'profiles.yml': [{ shop: { target: 'lake', outputs: { lake: target } } }],
      'openlineage.yml': [{ transport }],
      'models/sources.yml': [
        { version: 2, sources: [{ name: 'cleaned', tables: [{ name: 'orders' }] }] },
      ],
      'models/orders_copy.sql': ["SELECT * FROM {{ source('cleaned', 'orders') }}"],
      'models/totals.sql': [
        "SELECT shop, sum(amount) AS amount FROM {{ source('cleaned', 'orders') }} GROUP BY shop",
      ],
    });
    const bin = dirname(await dbtPython());
    const env = { PATH: [bin, process.env.PATH].join(delimiter), HOME: cwd, DO_NOT_TRACK: '1' };
    await promisify(execFile)(join(bin, 'dbt-ol'), ['run', '--profiles-dir', '.'], { cwd, env });
    await expectProvedAndTold();
  });
}
