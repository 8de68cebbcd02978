import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LeanSet } from './lean-set.js';

const items = [{ n: 0 }, { n: 1 }, { n: 2 }];
const step = fc.tuple(fc.constantFrom('add', 'delete'), fc.constantFrom(...items));

it('behaves as a Set does, down to the order', () => {
  const property = fc.property(fc.array(step), (steps) => {
    const [lean, plain] = [new LeanSet(), new Set()];
    for (const [action, item] of steps) {
      if (action === 'add') for (const set of [lean, plain]) set.add(item);
      else expect(lean.delete(item)).toBe(plain.delete(item));
      expect([[...lean], lean.size]).toEqual([[...plain], plain.size]);
      expect(items.map((one) => lean.has(one))).toEqual(items.map((one) => plain.has(one)));
    }
  });
  fc.assert(property, { seed: 1 });
});
