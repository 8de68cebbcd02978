import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Queue } from './queue.js';
import { totalsOf } from './totals.js';

const ref = (name) => ({ namespace: 'hive://lake', name });

function summary(name, keeper, rest = {}) {
  const facets = { confidence: 'suspected', action: 'verify', domain: null, layer: null };
  const subject = { id: name, table: ref(name), keeper: ref(keeper), keeperId: keeper };
  return { ...facets, ...subject, score: 50, owners: [], bytes: null, saving: null, ...rest };
}

function queueOf(findings) {
  const queue = new Queue();
  for (const finding of findings) queue.put(finding);
  return queue;
}

const names = ({ groups }) => groups.map(({ findings }) => findings.map(({ id }) => id));

it('puts a group where its best finding ranks, and follows changes', () => {
  const queue = queueOf([
    summary('a1', 'a', { score: 10 }),
    summary('b1', 'b', { score: 50 }),
    summary('a2', 'a', { score: 90 }),
  ]);
  expect(names(queue.page({}, 1))).toEqual([['a2', 'a1'], ['b1']]);
  queue.put(summary('a2', 'b', { score: 20 }));
  queue.delete('b1');
  expect(names(queue.page({}, 1))).toEqual([['a2'], ['a1']]);
});

it('counts each choice of a filter as what choosing it would give', () => {
  const queue = queueOf([
    summary('Pedidos_Cópia', 'k', { owners: ['x', 'y'], domain: 'sales' }),
    summary('b', 'k', { owners: ['x'] }),
    summary('c', 'k', { domain: 'sales' }),
  ]);
  const { total, facets } = queue.page({ owner: 'x', domain: 'sales' }, 1);
  expect(total).toBe(1);
  expect(facets.owner.map(({ value, count }) => value + count)).toEqual(['(none)1', 'x1', 'y1']);
  expect(facets.domain.map(({ value, count }) => value + count)).toEqual(['(none)1', 'sales1']);
  expect(names(queue.page({ q: ' SALES  copia ' }, 1))).toEqual([['Pedidos_Cópia']]);
});

it('shows each finding on exactly one page, of all keepers or of its own', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 120 }), { maxLength: 20 }),
    (sizes) => {
      const findings = sizes.flatMap((size, keeper) =>
        Array.from({ length: size }, (_, place) => summary(`${keeper}-${place}`, `${keeper}`)),
      );
      const queue = queueOf(findings);
      const all = (filter) =>
        Array.from({ length: queue.page(filter, 1).pages }, (_, page) => {
          const shown = names(queue.page(filter, page + 1)).flat();
          expect(shown.length).toBeLessThanOrEqual(50);
          return shown;
        }).flat();
      expect(new Set(all({})).size).toBe(sizes.reduce((sum, size) => sum + Math.min(size, 8), 0));
      const byKeeper = sizes.flatMap((_, keeper) => all({ keeper: `${keeper}` }));
      expect(byKeeper.sort()).toEqual(findings.map(({ id }) => id).sort());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});

it('counts a shared finding once in the total, and once for each owner', () => {
  const saving = { currency: 'EUR', monthly: 3 };
  const { open, byOwner, currency } = totalsOf([
    summary('a', 'k', { owners: ['x', 'y'], saving, bytes: 7 }),
    summary('b', 'k', { owners: ['y'] }),
  ]);
  expect([open, currency]).toEqual([{ findings: 2, bytes: 7, monthly: 3, unpriced: 1 }, 'EUR']);
  expect(byOwner.top.map(({ name, findings }) => name + findings)).toEqual(['y2', 'x1']);
});
