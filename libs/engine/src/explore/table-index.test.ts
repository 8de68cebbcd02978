import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Engine } from '../engine.js';
import { messyHistory, settings } from '../testing/random-facts.js';

it('lists after each fact what an index made at that moment would', () => {
  const listed = ({ explorer }) => ['', 'a', 't1'].map((words) => explorer.tables(words, 0, 100));
  const property = fc.property(settings, messyHistory, (chosen, facts) => {
    const searched = new Engine(chosen);
    facts.forEach((fact, place) => {
      searched.apply([fact]);
      const fresh = new Engine(chosen);
      for (const earlier of facts.slice(0, place + 1)) fresh.apply([earlier]);
      expect(listed(searched)).toEqual(listed(fresh));
    });
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
