import { execFile } from 'node:child_process';
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@twinlake/server/testing';
import { expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { inCheckout } from '../infra/checkout.js';
import { airflowPython } from '../infra/python.js';
import { startSeaweed } from '../infra/seaweed.js';
import { sparkEnv } from '../infra/spark.js';
import { BUILT_CLI, listening } from '../support/cli.js';
import type { Cluster } from '../support/cluster.js';
import { startSmtpServer } from '../support/smtp-server.js';
import { writeBronze } from './bronze.js';
import type { Lakehouse } from './lakehouse.js';

/** Runs both DAGs of `deploy/` in Airflow, and gives what their commands printed. */
async function runDags(
  home: string,
  settings: { config: string; tables: object[] },
  database: string,
) {
  const dags = join(home, 'dags');
  await mkdir(dags, { recursive: true });
  await copyFile(inCheckout('deploy/airflow/twinlake_dags.py'), join(dags, 'twinlake_dags.py'));
  const usual = parse(await readFile(inCheckout('deploy/airflow/twinlake_dags.yaml'), 'utf8'));
  const own = {
    ...usual,
    config: settings.config,
    promote: { ...usual.promote, tables: settings.tables },
  };
  await writeFile(join(dags, 'twinlake_dags.yaml'), JSON.stringify(own));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    AIRFLOW_HOME: home,
    TWINLAKE_DATABASE: database,
    ...sparkEnv(),

    AIRFLOW__CORE__DAGS_FOLDER: dags,
    AIRFLOW__CORE__LOAD_EXAMPLES: 'false',
    DO_NOT_TRACK: '1',
  };
  const python = await airflowPython();
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(program, args, { cwd: home, env, maxBuffer: 2 ** 26 });
  await run(join(dirname(python), 'airflow'), 'db', 'migrate');
  const script = inCheckout('test/lakehouse/run-dags.py');
  const fault = await run(
    python,
    script,
    process.execPath,
    BUILT_CLI,
    'twinlake_detect',
    'twinlake_promote',
  ).then(
    () => null,
    (cause) => cause,
  );
  const printed = await readFile(join(home, 'ran.txt'), 'utf8').catch(() => '');
  if (fault)
    throw new Error(`${printed}\n${fault.stdout.slice(-3000)}\n${fault.stderr.slice(-3000)}`);
  return printed;
}

export function batchSuite(lake: Lakehouse, cluster: () => Cluster) {
  it("runs Airflow's DAGs with no server, and answers the queries on their history", async () => {
    const { run } = lake.trino;
    const [smtp, seaweed, database] = await Promise.all([
      startSmtpServer(),
      startSeaweed(),
      cluster().newDatabase(),
    ]);
    onTestFinished(async () => void (await Promise.all([smtp.close(), seaweed.stop()])));
    await run('CREATE SCHEMA iceberg.books');
    await run(
      'CREATE TABLE iceberg.books.taxes AS SELECT n AS id, n * 3 AS due, CAST(n AS varchar) AS ref FROM unnest(sequence(1, 700)) t(n)',
    );
    for (const name of ['a', 'b', 'c'])
      await run(`CREATE TABLE iceberg.books.taxes_${name} AS SELECT * FROM iceberg.books.taxes`);
    const { endpoint, credentials } = seaweed.writerSettings;
    const config = lake.scratch.save(
      'batch.yaml',
      JSON.stringify({
        catalogs: { main: { url: lake.metastore, databases: ['books'] } },
        verify: { locations: [lake.warehouse] },
        domains: { finance: ['books.*'] },
        owners: { 'books@example.com': ['books.*'] },
        notify: { smtp: smtp.settings, emailDomains: ['example.com'] },
        s3: { endpoint, ...credentials },
        history: { location: 's3://lake/bronze/twinlake' },
        promote: { metastore: lake.metastore },
      }),
    );
    const today = new Date().toISOString().slice(0, 10);
    const bronze = await writeBronze(join(lake.scratch.path, 'bronze/visits'), {
      [`${today}.json`]: [{ id: 1 }, { id: 1 }],
      '2020-01-01.json': [{ id: 2 }],
    });
    const tables = [{ bronze, table: 'web.visits', key: ['id'] }];

    const printed = await runDags(join(lake.scratch.path, 'airflow'), { config, tables }, database);
    expect(printed).toMatch(/^detect: .* 3 open findings[^]*^notify: 1 message sent/m);
    expect(smtp.mails.map(({ text }) => text.match(/books\.taxes_[abc]/g).length >= 3)).toEqual([
      true,
    ]);
    expect(await run('SELECT id FROM iceberg.web.visits')).toEqual([[1]]);
    expect(await run('SELECT count(*) FROM iceberg.twinlake.decisions')).toEqual([[0]]);

    const api = await listening([
      'serve',
      '--role',
      'api',
      '--database',
      database,
      '--config',
      config,
    ]);
    const client = new Client(api.url);
    await client.ready();
    const findings = await client.findings();
    expect(findings.map(({ confidence }) => confidence)).toEqual(Array(3).fill('verified'));
    const kept = findings.find(({ table }) => table.name === 'books.taxes_a');
    const decision = JSON.stringify({ action: 'keep', reason: 'For the auditors' });
    await client.post(`/api/v1/findings/${kept.id}/decisions`, decision, {
      'Content-Type': 'application/json',
    });
    await run('DROP TABLE iceberg.books.taxes_b');
    const once = (command: string) => lake.run(command, '--database', database, '--config', config);
    expect(await once('detect')).toContain('1 open finding,');
    expect(await once('notify')).toContain('0 messages sent');
    await lake.run('promote-history', '--config', config);

    const query = async (name: string) =>
      run(await readFile(inCheckout(`deploy/trino/${name}.sql`), 'utf8'));
    const [open, dropped] = ['books.taxes_c', 'books.taxes_b'].map((name) =>
      expect.closeTo(findings.find(({ table }) => table.name === name).saving.monthly, 12),
    );
    expect(await query('savings-by-domain')).toEqual([['finance', 1, open, open, 1, dropped]]);
    const hours = expect.toSatisfy((value) => value > 0 && value < 1);
    expect(await query('time-to-decision')).toEqual([
      ['none yet', 2, null, null],
      ['keep', 1, hours, hours],
    ]);
    expect(
      (await query('findings-by-week')).reduce(
        ([a, b], [, opened, closed]) => [a + opened, b + closed],
        [0, 0],
      ),
    ).toEqual([3, 2]);
    const [[rows, last]] = await run(
      'SELECT count(*), max(sequence) FROM iceberg.twinlake.finding_events',
    );
    expect(rows).toBe(last);
  });
}
