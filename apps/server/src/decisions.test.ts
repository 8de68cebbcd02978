import { useDatabase } from '@twinlake/store/testing';
import { expect, it } from 'vitest';
import { dropped, duplicate, summaryOf } from './testing/index.js';
import { startServices } from './testing/services.js';

const database = useDatabase();

async function start(settings = {}, store?) {
  const { client, server, log } = await startServices(store ?? (await database.open()), settings);
  async function decide(id: string, body: unknown, headers = {}) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await client.post(`/api/v1/findings/${id}/decisions`, text, headers);
    return { status: response.status, ...(await response.json()) };
  }
  return { client, server, log, decide };
}

async function startWithFinding(store?) {
  const started = await start({}, store);
  const events = duplicate('a');
  await started.client.send(...events);
  const [finding] = await started.client.findings();
  return { ...started, events, finding, id: finding.id };
}

it('shows each decision to the very next read, and announces it', async () => {
  const { client, decide, id, finding } = await startWithFinding();
  const stream = await client.subscribe();
  for (const action of ['keep', 'not-duplicate', 'snooze']) {
    expect(await decide(id, { action, reason: 'Because' })).toMatchObject({
      status: 200,
      repeated: false,
      decision: { action, by: 'local admin', via: 'api' },
    });
    expect(await client.findings()).toEqual([]);
    await decide(id, { action: 'reopen' });
    expect(await client.findings()).toEqual([finding]);
  }
  await decide(id, { action: 'align' });
  expect(await client.findings()).toMatchObject([{ decision: { action: 'align' } }]);
  const events = await stream.take(7);
  expect(events.map(({ data }) => data.resolution).filter(Boolean)).toEqual([
    'kept',
    'not-duplicate',
    'snoozed',
  ]);
  expect(summaryOf(events[6])).toBe('updated shop.a_copy');
  expect((await client.json('/api/v1/results')).answers).toMatchObject({
    confirmed: 1,
    rejected: 0,
  });
});

it('keeps a decision through a restart and a replay, and announces nothing again', async () => {
  const store = await database.open();
  const { server, decide, id, events } = await startWithFinding(store);
  await decide(id, { action: 'keep', reason: 'Frozen' });
  await server.close();
  const { client } = await start({}, store);
  await client.send(...events);
  const { finding, history } = await client.json(`/api/v1/findings/${id}`);
  expect(finding).toMatchObject({ resolution: 'kept', decision: { reason: 'Frozen' } });
  expect(history.map(summaryOf)).toEqual(['detected shop.a_copy', 'resolved shop.a_copy']);
});

it('applies a decision that was durable when the server stopped, but not yet relayed', async () => {
  const store = await database.open();
  const { server, client, decide, id } = await startWithFinding(store);
  const messages = store.audit.messages;
  store.audit.messages = async () => [];
  void decide(id, { action: 'snooze' }).catch(() => null);
  await expect.poll(() => store.audit.head()).toBe(1);
  expect(await client.findings()).toHaveLength(1);
  await server.close();
  store.audit.messages = messages;
  const restarted = await start({}, store);
  await expect.poll(() => restarted.client.findings(), { timeout: 30_000 }).toEqual([]);
});

it('brings a finding back when its snooze ends', async () => {
  const { client, decide, id, finding } = await startWithFinding();
  const until = new Date(Date.now() + 2500).toISOString();
  expect(await decide(id, { action: 'snooze', until })).toMatchObject({ status: 200 });
  const actions = async () => (await client.json('/api/v1/audit')).entries.map((one) => one.action);
  await expect.poll(actions, { timeout: 30_000 }).toEqual(['snooze', 'expire']);
  await expect.poll(() => client.findings(), { timeout: 30_000 }).toEqual([finding]);
});

it('resolves a finding as kept when a new exception covers it', async () => {
  const store = await database.open();
  const { server, id } = await startWithFinding(store);
  await server.close();
  const exceptions = [{ tables: ['*_copy'], keepers: null, reason: 'Frozen' }];
  const { client, decide } = await start({ exceptions }, store);
  expect((await client.json(`/api/v1/findings/${id}`)).finding.resolution).toBe('kept');
  expect(await decide(id, { action: 'reopen' })).toMatchObject({
    status: 409,
    message: expect.stringContaining('configuration'),
  });
});

it("lets only the table's owners and admins decide, and records who did", async () => {
  const tokens = [
    { token: 'ingest', role: 'ingest' },
    { token: 'viewer', role: 'viewer' },
    { token: 'stranger', role: 'owner', owners: ['billing'] },
    { token: 'shop', role: 'owner', owners: ['SHOP'], name: 'Shop on call' },
    { token: 'admin', role: 'admin' },
  ];
  const as = (token: string) => ({ authorization: `Bearer ${token}` });
  const { client, decide } = await start({ auth: { tokens }, owners: { 'team:shop': ['shop.*'] } });
  const read = async (path: string) => (await client.get(path, as('viewer'))).json();
  await client.post('/api/v1/lineage/batch', JSON.stringify(duplicate('a')), as('ingest'));
  const [{ id }] = (await read('/api/v1/findings')).findings;
  const barredTo = async (token: string) =>
    (await (await client.get('/api/v1/queue', as(token))).json()).barred;
  expect([await barredTo('stranger'), await barredTo('shop')]).toEqual([[id], []]);
  const statuses = [];
  for (const token of ['', 'ingest', 'viewer', 'stranger', 'shop']) {
    statuses.push((await decide(id, { action: 'align' }, as(token))).status);
  }
  await decide(id, { action: 'snooze' }, as('admin'));
  expect(statuses).toEqual([401, 403, 403, 403, 200]);
  expect((await read('/api/v1/audit')).entries.map(({ by }) => by)).toEqual([
    'Shop on call',
    'admin token 5',
  ]);
  for (const path of ['audit', 'removals', 'results']) {
    expect((await client.get(`/api/v1/${path}`, as('ingest'))).status).toBe(403);
  }
});

it('refuses what it cannot do with the cause, and records nothing', async () => {
  const { client, decide, id, finding } = await startWithFinding();
  const { keeper, table } = finding;
  const cases = [
    ['', 400, 'it is empty'],
    ['[]', 400, 'must be an object'],
    [{}, 400, 'action must be one of'],
    [{ action: 'snooze', reson: 'x' }, 400, 'reson'],
    [{ action: 'snooze', until: '01/02/2099' }, 400, 'until must be a date such as'],
    [{ action: 'keep', reason: 'a\0' }, 400, 'NUL'],
    [{ action: 'keep', reason: 'x'.repeat(2001) }, 400, 'longer than 2000'],
    [{ action: 'keep', reason: 'x'.repeat(70_000) }, 413, '64 kB'],
    [{ action: 'remove' }, 400, 'needs the keeper'],
    [{ action: 'remove', keeper: table }, 409, 'The keeper is now shop.a'],
    [{ action: 'remove', keeper }, 409, 'only a fresh proof'],
  ];
  for (const [body, status, cause] of cases) {
    expect(await decide(id, body)).toMatchObject({
      status,
      message: expect.stringContaining(cause),
    });
  }
  const snooze = { action: 'snooze' };
  for (const other of ['none', '%00']) expect((await decide(other, snooze)).status).toBe(404);
  expect((await decide(id, snooze, { origin: 'https://site.example' })).status).toBe(403);
  await client.send(dropped('a_copy'));
  expect(await decide(id, snooze)).toMatchObject({
    status: 409,
    message: 'The finding is resolved (dropped), so nothing was done',
  });
  expect(await client.json('/api/v1/audit')).toEqual({ entries: [], next: null });
});

it('pages through the audit log, whole or for one finding', async () => {
  const { client, decide } = await start();
  await client.send(...duplicate('a'), ...duplicate('b'));
  const [a, b] = await client.findings();
  await Promise.all([decide(a.id, { action: 'align' }), decide(b.id, { action: 'align' })]);
  await decide(a.id, { action: 'snooze' });
  const first = await client.json('/api/v1/audit?limit=2');
  expect(first.entries.map(({ serial }) => serial)).toEqual([1, 2]);
  expect(await client.json(`/api/v1/audit?cursor=${first.next}`)).toMatchObject({
    entries: [{ serial: 3 }],
    next: null,
  });
  expect((await client.json(`/api/v1/audit?finding=${b.id}`)).entries).toHaveLength(1);
  expect((await client.get('/api/v1/audit?finding=%00')).status).toBe(400);
});

it("leads a message's link to the finding", async () => {
  const { client, id, finding } = await startWithFinding();
  expect((await client.json(`/findings/${id}`)).finding).toEqual(finding);
});
