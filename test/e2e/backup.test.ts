import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { encodeFacts } from '@twinlake/messaging';
import { readEvent } from '@twinlake/openlineage';
import { Client, duplicate } from '@twinlake/server/testing';
import { openPglite, openStore } from '@twinlake/store';
import { MIGRATIONS } from '@twinlake/store/testing';
import { expect, it } from 'vitest';
import { query } from '../infra/postgres.js';
import { listening, scratchFolder, twinlake } from '../support/cli.js';
import { Deployment } from '../support/cluster-deployment.js';
import { webhookSubscriber } from '../support/cluster-webhook.js';
import { describeWithCluster } from '../support/cluster.js';
import { eventually } from '../support/notify-world.js';

const scratch = scratchFolder();
const at = (name: string) => join(scratch.path, name);
const succeeds = async (...args: string[]) =>
  expect(await twinlake(args)).toMatchObject({ status: 0 });

async function stateOf(client: Client) {
  return { findings: await client.findings(), audit: (await client.json('/api/v1/audit')).entries };
}

function keep(client: Client, { id }: { id: string }) {
  const body = JSON.stringify({ action: 'keep', reason: 'For the “auditors”' });
  return client.post(`/api/v1/findings/${id}/decisions`, body, {
    'Content-Type': 'application/json',
  });
}

describeWithCluster('export and import', (cluster) => {
  it('move findings and decisions to PostgreSQL and back, and announce nothing twice', async () => {
    const webhook = await webhookSubscriber();
    const config = scratch.save('twinlake.yaml', JSON.stringify(webhook.config));
    async function embedded(data: string) {
      const server = await listening(['serve', '--data', data, '--config', config]);
      const client = new Client(server.url);
      await client.ready();
      return { ...server, client };
    }
    const first = await embedded(at('first'));
    await first.client.send(...['a', 'b', 'c'].flatMap(duplicate));
    await keep(first.client, (await first.client.findings())[0]);
    await eventually(() => webhook.requests()).toBe(4);
    const before = await stateOf(first.client);
    expect([before.findings.length, before.audit.length]).toEqual([2, 1]);
    expect((await twinlake(['export', at('up.gz'), '--data', at('first')])).stderr).toContain(
      'in use',
    );
    await first.stop('SIGTERM');

    // These events were acknowledged, and the server stopped before it applied them.
    const store = await openStore(await openPglite(at('first'), console.error), MIGRATIONS);
    await store.facts.append(
      duplicate('late').map((event) => encodeFacts(readEvent(event, Date.now()).facts, Date.now())),
    );
    await store.close();
    await succeeds('export', at('up.gz'), '--data', at('first'));
    expect((await stat(at('up.gz'))).mode & 0o077).toBe(0);

    const deployment = await Deployment.create(cluster());
    const database = ['--database', deployment.databaseUrl];
    await succeeds('migrate', ...database);
    const [api] = await deployment.start(['api']);
    expect((await twinlake(['import', at('up.gz'), ...database])).stderr).toContain(
      'Stop its services',
    );
    await api.terminate();
    await succeeds('import', at('up.gz'), ...database);
    await deployment.start(['api']);
    const client = await deployment.client('api');
    expect(await stateOf(client)).toEqual(before);

    await deployment.start(['detector', 'notifier'], webhook.config);
    await eventually(() => client.findings()).toHaveLength(3);
    const left =
      "SELECT offsets::jsonb -> 'table' AS place, (SELECT count(*)::int FROM fact_messages) AS facts FROM detector_state";
    expect(await query(deployment.databaseUrl, left)).toEqual([{ place: null, facts: 0 }]);
    await keep(client, before.findings[0]);
    await eventually(() => webhook.received.size).toBe(6);
    const after = await stateOf(client);
    await succeeds('export', at('down.gz'), ...database);

    await succeeds('import', at('down.gz'), '--data', at('second'));
    const second = await embedded(at('second'));
    expect(await stateOf(second.client)).toEqual(after);
    await second.client.send(...duplicate('last'));
    await eventually(() => webhook.received.size).toBe(7);
    expect(webhook.requests()).toBe(7);
  });

  it('leave a database from a newer version untouched, and refuse a broken file', async () => {
    const url = await cluster().newDatabase();
    const run = (...args: string[]) => twinlake([...args, '--database', url]);
    await run('migrate');
    await run('export', at('whole.gz'));
    const whole = await readFile(at('whole.gz'));
    const resaved = gzipSync(gunzipSync(whole).toString().replaceAll('\n', '\r\n\r\n'));
    expect(await run('import', scratch.save('resaved.gz', resaved))).toMatchObject({ status: 0 });
    for (const bytes of [whole.subarray(0, -9), gunzipSync(whole), Buffer.alloc(0)]) {
      expect(await run('import', scratch.save('broken.gz', bytes))).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('not a whole file'),
      });
    }

    await query(
      url,
      "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'y', '2099_later')",
    );
    const rows = () =>
      query(url, 'SELECT own.xmin::text, * FROM _prisma_migrations, installation AS own (source)');
    const before = await rows();
    for (const command of [
      ['migrate'],
      ['export', at('whole.gz')],
      ['import', at('whole.gz')],
      ['serve', '--role=api', '--port=0'],
    ]) {
      expect(await run(...command)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('Use a newer Twinlake'),
      });
    }
    expect([await rows(), await readFile(at('whole.gz'))]).toEqual([before, whole]);
  });
});
