import { MICROS_PER_DAY } from '@twinlake/contracts';
import { describe, expect, it } from 'vitest';
import { drop, engineWith, keepers, parentsOf, ref } from '../testing/facts.js';
import { rename, run, say, schema, table, viewOf } from '../testing/facts.js';

const output = (name, more = {}) => ({ outputs: [{ table: ref(name), claims: [], ...more }] });
const started = { run: 'r', state: 'running' };
const day = (count) => ({ kind: 'clock', at: count * MICROS_PER_DAY });

describe('a run', () => {
  it('is pooled from events that each tell a part, in either order', () => {
    const events = [run(['a'], [], started), run([], ['b'], { run: 'r' })];
    for (const [first, second] of [events, events.toReversed()]) {
      const engine = engineWith([first]);
      engine.apply([second]);
      expect(parentsOf(engine, 'b')).toEqual(['a']);
    }
  });

  it('changes nothing while it is unfinished, or if it fails', () => {
    const engine = engineWith([table('a')]);
    const before = [...engine.tables()];
    engine.apply([run(['a'], [], { ...started, ...output('b', { claims: [schema('a b c')] }) })]);
    expect([...engine.tables()]).toEqual(before);
    expect(engine.coverage().unfinishedRuns).toBe(1);

    engine.apply([run(['a'], ['b'], { run: 'r', state: 'failed' })]);
    expect([...engine.tables()]).toEqual(before);
    expect(engine.coverage().unfinishedRuns).toBe(0);
  });

  it('is taken back when its failure follows its success', () => {
    const engine = engineWith([table('a'), table('b'), run(['a'], ['b'], { run: 'r' })]);
    expect(engine.apply([run([], [], { run: 'r', state: 'failed' })])).toMatchObject([
      { type: 'resolved' },
    ]);
  });

  it('counts at once if it is streaming, and keeps its edges when it fails', () => {
    const engine = engineWith([run(['a'], ['b'], { ...started, streaming: true })]);
    expect(parentsOf(engine, 'b')).toEqual(['a']);
    engine.apply([run([], [], { run: 'r', state: 'failed' })]);
    expect(parentsOf(engine, 'b')).toEqual(['a']);
  });

  it('does not bring back a table that was dropped while it read it', () => {
    const engine = engineWith([table('a'), run(['a'], [], started), drop('a')]);
    engine.apply([run(['a'], ['b'], { run: 'r' })]);
    expect([...engine.tables()].map((found) => found.name)).toEqual(['b']);
  });

  it('keeps its first and last word through many heartbeats', () => {
    const beats = Array.from({ length: 100 }, (_, rows) =>
      run([], [], { ...started, ...output('b', { effect: 'replace', written: { rows } }) }),
    );
    const engine = engineWith([run(['a'], [], started), beats, run([], [], { run: 'r' })]);
    expect(viewOf(engine, 'b')).toMatchObject({ rows: 99, upstream: [ref('a')] });
  });
});

describe("a job's edges", () => {
  const job = { job: { namespace: 'etl', name: 'load' } };

  it('are replaced by its later run for that output only', () => {
    const engine = engineWith([run(['a'], ['x'], job), run(['b'], ['y'], job), run(['k'], ['x'])]);
    engine.apply([run(['c'], ['x'], job)]);
    expect(parentsOf(engine, 'x')).toEqual(['c', 'k']);
    expect(parentsOf(engine, 'y')).toEqual(['b']);
  });

  it('outlast a run that names no input, but not one that states that it has none', () => {
    const engine = engineWith([run(['a'], ['x'], job), run([], ['x'], job)]);
    expect(parentsOf(engine, 'x')).toEqual(['a']);
    engine.apply([run([], [], { ...job, ...output('x', { sources: [] }) })]);
    expect(parentsOf(engine, 'x')).toEqual([]);
  });

  it('come from stated sources, else column lineage, else every input', () => {
    const outputs = [
      { table: ref('x'), claims: [], sources: [ref('a')], columnSources: [ref('b')] },
      { table: ref('y'), claims: [], columnSources: [ref('b')] },
      { table: ref('z'), claims: [] },
    ];
    const engine = engineWith([run(['a', 'b'], [], { outputs })]);
    expect(['x', 'y', 'z'].map((name) => parentsOf(engine, name))).toEqual([
      ['a'],
      ['b'],
      ['a', 'b'],
    ]);
  });

  it('include every input and column source of a lone output', () => {
    const engine = engineWith([run(['a'], [], output('x', { columnSources: [ref('b')] }))]);
    expect(parentsOf(engine, 'x')).toEqual(['a', 'b']);
  });
});

describe("a table's size", () => {
  const wrote = (rows, effect) => run([], [], output('t', { effect, written: { rows, bytes: 8 } }));

  it('is what an overwrite wrote, and unknown after an append', () => {
    const engine = engineWith([
      wrote(7, 'replace'),
      run([], [], output('t', { effect: 'metadata' })),
    ]);
    expect(viewOf(engine, 't')).toMatchObject({ rows: 7, bytes: 8 });
    engine.apply([wrote(2, undefined)]);
    expect(viewOf(engine, 't')).toMatchObject({ rows: null, bytes: null });
  });

  it.each([undefined, 'replace'])(
    'is not left at none by a truncation within a load (%s)',
    (effect) => {
      const load = { run: 'r', ...output('t', { effect }) };
      const engine = engineWith([
        run([], [], { ...load, ...started }),
        wrote(0, 'replace'),
        run([], [], load),
      ]);
      expect(viewOf(engine, 't').rows).toBeNull();
    },
  );

  it('survives an outer run that ends later and counted nothing', () => {
    const outer = { run: 'r', ...output('t', { effect: 'replace' }) };
    const engine = engineWith([
      run([], [], { ...outer, ...started }),
      wrote(7, 'replace'),
      run([], [], outer),
    ]);
    expect(viewOf(engine, 't').rows).toBe(7);
  });
});

describe('a schema', () => {
  it('from an input never replaces a declared one, and a partial one never counts', () => {
    const engine = engineWith([table('t'), say('t', schema('a', 'read'), schema('b', 'partial'))]);
    engine.apply([say('doc', schema('a b c', 'partial')), run(['t'], ['doc'])]);
    expect(viewOf(engine, 't').columns).toEqual(['a', 'b', 'c']);
    expect(viewOf(engine, 'doc')).toMatchObject({ columns: [], schemaOrigin: 'partial' });
    expect([...engine.pairs('sgb')]).toEqual([]);
  });

  it('seen only on inputs can contain a table, but cannot be contained', () => {
    const engine = engineWith([say('source', schema('a b c', 'read'), schema('a', 'read'))]);
    engine.apply([table('wider', 'a b c d'), run(['source'], ['wider'])]);
    expect(keepers(engine)).toEqual([]);
    engine.apply([table('same'), run(['source'], ['same'])]);
    expect(keepers(engine)).toEqual(['same > source']);
  });

  it('with an earlier event time does not win by arriving later', () => {
    const [earlier, later] = [table('t', 'old'), table('t', 'new')];
    expect(viewOf(engineWith([later, earlier]), 't').columns).toEqual(['new']);
    const tied = [
      { ...earlier, at: 5, seq: 2 },
      { ...later, at: 5, seq: 1 },
    ];
    expect(viewOf(engineWith(tied), 't').columns).toEqual(['old']);
  });
});

describe('the horizon', () => {
  it('forgets a run that has been silent for longer, by time of receipt', () => {
    const engine = engineWith([day(1000), run(['a'], [], started)]);
    engine.apply([day(1006)]);
    expect(engine.coverage().unfinishedRuns).toBe(1);
    engine.apply([day(1008)]);
    expect(engine.coverage().unfinishedRuns).toBe(0);
  });

  it('forgets the same things however the facts are batched', () => {
    const facts = [day(1), run(['a'], [], started), day(9), run([], ['b'], { run: 'r' })];
    const stepwise = engineWith([]);
    for (const fact of facts) stepwise.apply([fact]);
    expect([parentsOf(stepwise, 'b'), parentsOf(engineWith(facts), 'b')]).toEqual([[], []]);
  });

  it('keeps an old schema that was superseded only just now, for a rename that is late', () => {
    const engine = engineWith([day(1), table('t', 'first'), table('t', 'second')]);
    const late = rename('t', 'archive');
    engine.apply([day(100), table('t', 'third')]);
    engine.apply([late]);
    expect(viewOf(engine, 'archive').columns).toEqual(['second']);
  });

  it('bounds the stored facts by count too, but waits for a run that may yet end', () => {
    const engine = engineWith([], { horizonFacts: 80 });
    const stored = new Map();
    let serial = 0;
    const store = (fact) => {
      stored.set(++serial, fact);
      engine.add(fact, serial);
      engine.settle();
      for (const gone of engine.takeForgotten()) stored.delete(gone);
    };
    [table('a'), table('slow'), run(['a'], [], started)].forEach(store);
    const claims = [schema('a b c'), { kind: 'alias', alias: ref('b') }];
    for (let count = 0; count < 1000; count += 1) {
      store(run(['a'], ['/b'], output('/b', { claims })));
      store(run(['a'], ['stream'], { run: 's', state: 'running', streaming: true }));
      store(run(['a'], ['never'], { state: 'failed' }));
      store(run(['a'], ['declared'], { run: null }));
    }
    store(run([], ['slow'], { run: 'r' }));
    expect(stored.size).toBeLessThan(110);
    expect(keepers(engineWith([...stored.values()]))).toEqual(['b > a', 'slow > a']);
  });

  it('sweeps a large lake a little at each settle, and forgets as much as in one go', () => {
    const names = Array.from({ length: 3000 }, (_, index) => `t${index}`);
    const facts = ['a', 'b', 'c', 'd', 'e'].flatMap((one) => names.map((name) => table(name, one)));
    const forgottenAt = (settlesEvery) => {
      const engine = engineWith([], { horizonFacts: 8000 });
      return facts.flatMap((fact, index) => {
        // The leap takes three schemas of every table past the horizon at once.
        engine.add(fact, index < 12_001 ? index : index + 1_000_000);
        if ((index + 1) % settlesEvery > 0) return [];
        engine.settle();
        return [engine.takeForgotten()];
      });
    };
    const [piecemeal, [whole]] = [forgottenAt(10), forgottenAt(facts.length)];
    expect(whole.length).toBeGreaterThanOrEqual(2 * names.length);
    expect(piecemeal.flat().sort()).toEqual(whole.sort());
    expect(Math.max(...piecemeal.map(({ length }) => length))).toBeLessThan(names.length);
  });

  it('forgets readers that have left the window', () => {
    const engine = engineWith([table('a')]);
    const held = [];
    for (let today = 1; today <= 200; today += 1) {
      engine.apply([day(today), { ...run(['a'], []), at: day(today).at }]);
      held.push(engine.effort().entries);
    }
    expect(held[199]).toBe(held[119]);
    expect(viewOf(engine, 'a').readers).toBe(91);
  });

  it('keeps what is held flat under daily reruns', () => {
    const claims = [schema('a b c'), { kind: 'alias', alias: ref('b') }];
    const engine = engineWith([table('a')]);
    const held = [];
    for (let today = 1; today <= 60; today += 1) {
      engine.apply([day(today), run(['a'], ['/b'], output('/b', { claims }))]);
      const { entries, runs } = engine.effort();
      held.push({ entries, runs });
    }
    expect(held[59]).toEqual(held[19]);
    expect(keepers(engine)).toEqual(['b > a']);
  });
});
