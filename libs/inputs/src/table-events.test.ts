import { readEvent } from '@twinlake/openlineage';
import { expect, it } from 'vitest';
import { tableEvents } from './table-events.js';

const NOW = Date.UTC(2026, 0, 2);
const int = { kind: 'integer', bits: 32, signed: true };
const snapshot = {
  format: 'delta',
  location: '/lake/orders',
  id: 'f00d',
  createdAt: NOW - 1000,
  fields: [
    { name: 'ID', type: int },
    { name: 'tags', type: { kind: 'list', element: { name: '_element', type: int } } },
  ],
  rows: { atLeast: 7, atMost: 7 },
  bytes: 900,
  bounds: [{ path: ['ID'], type: int, noneBelow: 123456789n, noneAbove: 987654321n }],
  borrows: ['/lake/source/a.parquet'],
  properties: { owner: 'finance', layer: 'silver', 'fs.secret': 'hunter2' },
};

const factsOf = (changes = {}) =>
  tableEvents({ ...snapshot, ...changes }, NOW, ['legal_hold']).flatMap(
    (event) => readEvent(event, NOW).facts,
  );

it('gives the creation of a table, and its state now', () => {
  const [created, present] = factsOf();
  expect(created).toMatchObject({ at: (NOW - 1000) * 1000, claims: [{ kind: 'seen' }] });
  expect(present).toMatchObject({
    at: NOW * 1000,
    table: { namespace: 'file', name: '/lake/orders' },
  });
  expect(present.claims).toMatchObject([
    { kind: 'schema', origin: 'declared', columns: ['id', 'tags._element'] },
    { kind: 'tags', tags: { layer: 'silver' } },
    { kind: 'size', rows: 7, bytes: 900 },
    {
      kind: 'snapshot',
      id: 'f00d',
      owner: 'finance',
      borrows: [{ name: '/lake/source/a.parquet' }],
    },
  ]);
});

it('keeps a property that protects the table, in any letter case', () => {
  const [, { claims }] = factsOf({ properties: { Legal_Hold: 'true' } });
  expect(claims).toContainEqual(expect.objectContaining({ tags: { legal_hold: 'true' } }));
});

it('holds no bound and no other property', () => {
  expect(JSON.stringify(tableEvents(snapshot, NOW, ['legal_hold']))).not.toMatch(
    /hunter2|123456789|987654321/,
  );
});

it('states neither a row count that is a range, nor a creation in the future', () => {
  const facts = factsOf({ rows: { atLeast: 1, atMost: 7 }, createdAt: NOW + 1e12 });
  expect(facts).toHaveLength(1);
  expect(facts[0].claims).toContainEqual({ kind: 'size', rows: null, bytes: 900 });
});

it('says that a managed table named by a UUID is a table, but not so of plain files', () => {
  const location = '/lake/0b1f5c9e-3a57-4b5e-9d1c-7f2e8a6b4c3d';
  const type = { kind: 'type', type: 'table' };
  expect(factsOf({ location })[1].claims).toContainEqual(type);
  expect(factsOf({ location, format: 'parquet' })[1].claims).not.toContainEqual(type);
});
