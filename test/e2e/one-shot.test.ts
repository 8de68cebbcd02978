import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { dropped, duplicate } from '@twinlake/server/testing';
import { expect, it } from 'vitest';
import { freePort } from '../infra/free-port.js';
import { jsonLines, parseLines, scratchFolder, twinlake } from '../support/cli.js';
import { Deployment } from '../support/cluster-deployment.js';
import { webhookSubscriber } from '../support/cluster-webhook.js';
import { describeWithCluster } from '../support/cluster.js';
import { eventually, startServices } from '../support/notify-world.js';
import { serve } from '../support/server-process.js';

const scratch = scratchFolder();
const eventsFile = (name: string, events: object[]) =>
  scratch.save(`${name}.jsonl`, jsonLines(events));

async function historyIn(folder: string) {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const files = names.filter((name) => /^date=\d{4}-\d\d-\d\d\/[^.].*\.json$/.test(name));
  const texts = await Promise.all(files.map((name) => readFile(join(folder, name), 'utf8')));
  return texts.flatMap(parseLines).sort((a, b) => a.sequence - b.sequence);
}

describeWithCluster('the one-shot commands', (cluster) => {
  it('do the rest of their work if a catalog is away, and then fail', async () => {
    const away = `thrift://127.0.0.1:${await freePort()}`;
    const inputs = [away, eventsFile('beside', duplicate('beside'))];
    expect(
      await twinlake(['detect', ...inputs, '--database', await cluster().newDatabase()]),
    ).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('1 open finding'),
      stderr: expect.stringContaining(away),
    });
  });

  it('keep state from run to run, take turns, and deliver later what failed', async () => {
    const { smtp, services } = await startServices();
    const history = { location: join(scratch.path, 'bronze') };
    const notify = { smtp: services.smtp, emailDomains: ['a.example'], minConfidence: 'suspected' };
    const config = scratch.save(
      'batch.yaml',
      JSON.stringify({ owners: { 'kai@a.example': ['shop.*'] }, notify, history }),
    );
    const env = { TWINLAKE_DATABASE: await cluster().newDatabase() };
    const run = (...args: string[]) => twinlake([...args, '--config', config], { env });

    const runs = await Promise.all(
      ['a', 'b'].map((name) => run('detect', eventsFile(name, duplicate(name)))),
    );
    expect(runs.map(({ stdout }) => /\d open/.exec(stdout)?.[0]).sort()).toEqual([
      '1 open',
      '2 open',
    ]);
    smtp.refusals.set('kai@a.example', 451);
    expect(await run('notify', '--timeout', '4s')).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('1 message could not be delivered'),
    });
    smtp.refusals.clear();
    expect((await run('detect', eventsFile('drop', [dropped('a_copy')]))).stdout).toContain(
      '1 open finding, after 1 change',
    );
    expect(await run('notify')).toMatchObject({
      status: 0,
      stdout: '1 message sent. 1 row appended to the history.\n',
    });
    expect((await run('notify')).stdout).toBe('0 messages sent. 0 rows appended to the history.\n');
    expect(
      smtp.mails.map(({ text }) => [text.includes('a_copy'), text.includes('b_copy')]),
    ).toEqual([[false, true]]);
    expect(
      (await historyIn(join(history.location, 'finding_events'))).map(
        ({ event_type }) => event_type,
      ),
    ).toEqual(['detected', 'detected', 'resolved']);
  });

  it('count the webhooks that a run delivered', async () => {
    const subscriber = await webhookSubscriber();
    const config = scratch.save('webhook.yaml', JSON.stringify(subscriber.config));
    const env = { TWINLAKE_DATABASE: await cluster().newDatabase(), TWINLAKE_CONFIG: config };
    await twinlake(['detect', eventsFile('e', [...duplicate('e'), ...duplicate('f')])], { env });
    const notify = async () => (await twinlake(['notify'], { env })).stdout;
    expect(await notify()).toBe('0 messages sent. 2 webhooks delivered.\n');
    expect(await notify()).toBe('0 messages sent. 0 webhooks delivered.\n');
    expect(subscriber.requests()).toBe(2);
  });

  it('still take their turn when their time is over', async () => {
    const database = await cluster().newDatabase();
    expect(await twinlake(['notify', '--database', database, '--timeout', '0s'])).toMatchObject({
      status: 0,
      stdout: '0 messages sent.\n',
    });
  });

  it('hand their database to a server on Kafka, and then refuse it', async () => {
    const deployment = await Deployment.create(cluster());
    const detect = () =>
      twinlake(['detect', eventsFile('c', duplicate('c')), '--database', deployment.databaseUrl]);
    expect((await detect()).status).toBe(0);
    await deployment.start(['ingest', 'detector', 'api']);
    await deployment.post(...duplicate('d'));
    await eventually(async () => (await deployment.findings()).length).toBe(2);
    expect(await detect()).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('a server on Kafka'),
    });
  });
});

it('names a database that is away, without its password', async () => {
  const { status, stderr } = await twinlake([
    'notify',
    '--database',
    `postgres://me:hush@127.0.0.1:${await freePort()}/db`,
  ]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(
      /^twinlake: the database cannot be used: connect ECONNREFUSED [\d.:]+\n$/,
    ),
  ]);
});

it('appends the history from a server too, and each row once across a restart', async () => {
  const location = join(scratch.path, 'served');
  const start = () =>
    serve(
      join(scratch.path, 'data'),
      '--config',
      scratch.save('served.yaml', JSON.stringify({ history: { location, every: '1s' } })),
    );
  const first = await start();
  await first.client.send(...duplicate('e'));
  await eventually(() => historyIn(join(location, 'finding_events'))).toHaveLength(1);
  await first.stop('SIGTERM');
  const { client } = await start();
  const [{ id }] = await client.findings();
  await client.post(`/api/v1/findings/${id}/decisions`, '{"action":"snooze"}', {
    'Content-Type': 'application/json',
  });
  await eventually(() => historyIn(join(location, 'decisions'))).toMatchObject([
    { finding_id: id, action: 'snooze' },
  ]);
  await eventually(() => historyIn(join(location, 'finding_events'))).toMatchObject([
    { sequence: 1, table_name: 'shop.e_copy' },
    { resolution: 'snoozed' },
  ]);
});
