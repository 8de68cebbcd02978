import { useDatabase } from '@twinlake/store/testing';
import { expect, it } from 'vitest';
import { copied, declared, dropped, duplicate } from './testing/index.js';
import { startServices } from './testing/services.js';

const database = useDatabase();
const named = (name: string) => `namespace=hive://lake&name=shop.${name}`;
const JSON_BODY = { 'Content-Type': 'application/json' };

it('draws a hub by its neighbourhood, and counts what it leaves out', async () => {
  const { client } = await startServices(await database.open());
  await client.send(
    declared('hub'),
    ...Array.from({ length: 30 }, (_, n) => copied('hub', `c${n}`)),
  );
  const { nodes, edges } = await client.json(`/api/v1/neighbourhood?${named('hub')}`);
  expect([nodes.length, edges.length]).toEqual([9, 8]);
  expect(nodes.find(({ role }) => role === 'subject').more).toEqual({
    upstream: 0,
    downstream: 22,
  });
  expect((await client.json(`/api/v1/table?${named('HUB')}`)).downstream.count).toBe(30);
});

it('keeps searches and totals up with tables that come and go', async () => {
  const { client } = await startServices(await database.open());
  const seen = async () => [
    (await client.json('/api/v1/tables?q=FEES')).tables.map(({ name }) => name),
    (await client.json('/api/v1/queue?q=fees')).total,
    (await client.json('/api/v1/overview')).trend.points.at(-1).open,
  ];
  expect(await seen()).toEqual([[], 0, 0]);
  await client.send(...duplicate('fees'), ...duplicate('taxes'));
  expect(await seen()).toEqual([['shop.fees', 'shop.fees_copy'], 1, 2]);
  await client.send(dropped('fees_copy'));
  expect(await seen()).toEqual([['shop.fees'], 0, 1]);
  expect((await client.get(`/api/v1/table?${named('fees_copy')}`)).status).toBe(404);
});

it('flags one direction of two twins, and says why not the other', async () => {
  const { client } = await startServices(await database.open());
  await client.send(...duplicate('fees'));
  const other = 'otherNamespace=hive://lake&otherName=shop.fees_copy';
  const { directions } = await client.json(`/api/v1/explanation?${named('fees')}&${other}`);
  expect(directions.map(({ isFlagged }) => isFlagged)).toEqual([false, true]);
  expect(directions[0].outcome).toMatch(/better one to keep/);
});

it('refuses in bulk only the findings that have changed, and never removes in bulk', async () => {
  const { client } = await startServices(await database.open());
  await client.send(...duplicate('a'), ...duplicate('b'));
  const [a, b] = await client.findings();
  const findings = [
    { id: a.id, seen: a.binding },
    { id: b.id, seen: a.binding },
    { id: 'unknown', seen: a.binding },
  ];
  const decide = (action: string) =>
    client.post('/api/v1/decisions', JSON.stringify({ action, findings }), JSON_BODY);
  expect((await decide('remove')).status).toBe(400);
  const { results } = await (await decide('snooze')).json();
  expect(results.map(({ message }) => message === null)).toEqual([true, false, false]);
  expect((await client.findings()).map(({ id }) => id)).toEqual([b.id]);
});

it.each([
  'queue?page=0',
  'queue?confidence=sure',
  'tables?q=a&q=b',
  'table?name=a',
  `neighbourhood?${named('a')}&depth=99`,
])('names the cause for %s', async (path) => {
  const { client } = await startServices(await database.open());
  const response = await client.get(`/api/v1/${path}`);
  expect([response.status, (await response.json()).message]).toEqual([
    400,
    expect.stringMatching(/must be/),
  ]);
});
