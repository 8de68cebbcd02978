import { DEFAULT_SETTINGS } from '@twinlake/contracts';
import { describe, expect, it } from 'vitest';
import { copy, drop, engineWith, keepers, run, say, schema, table } from './testing/facts.js';

const SIZE = 5000;
const each = (make) => Array.from({ length: SIZE }, (_, index) => make(index)).flat();
const chain = () => [table('t0'), ...each((i) => copy(`t${i}`, `t${i + 1}`))];
const work = (engine) => engine.effort().examined + engine.effort().visited;
const noTemplateRule = { rules: { ...DEFAULT_SETTINGS.rules, template: false } };

describe.each([
  ['unrelated', () => each((i) => table(`t${i}`)), {}, 0],
  ['copied from one table', () => [table('p'), ...each((i) => copy('p', `t${i}`))], {}, SIZE],
  ['made from one template', () => each((i) => copy('p', `t${i}`)), {}, 0],
  ['siblings', () => each((i) => copy('p', `t${i}`)), noTemplateRule, SIZE - 1],
  ['in a chain', chain, {}, SIZE],
  [
    'wider than their parent',
    () => [table('p'), ...each((i) => copy('p', `t${i}`, 'a b c d'))],
    {},
    1,
  ],
])('5,000 tables of one schema, %s', (_shape, facts, settings, findings) => {
  it('cost a few steps each in one batch', () => {
    const engine = engineWith(facts(), settings);
    expect(engine.findings()).toHaveLength(findings);
    expect(work(engine)).toBeLessThan(SIZE * 10);
    expect(engine.funnel().sgb).toBeGreaterThanOrEqual(SIZE * (SIZE - 1));
  });

  it('cost a few steps each as they arrive one by one', () => {
    const engine = engineWith([], settings);
    const changes = facts().flatMap((fact) => engine.apply([fact]));
    expect(engine.findings()).toHaveLength(findings);
    expect(work(engine)).toBeLessThan(SIZE * 20);
    expect(changes.length).toBeLessThan(SIZE * 3);
  });
});

it('searches the lineage that 5,000 twins share only once', () => {
  const above = each((i) => run([`a${i + 1}`], [`a${i}`]));
  const below = each((i) => run([`b${i}`], [`b${i + 1}`]));
  const union = run(
    each((i) => `t${i}`),
    ['b0'],
  );
  const twins = each((i) => copy('a0', `t${i}`));
  const engine = engineWith([above, below, twins, union, table('w', 'a b c d')], {
    preset: 'ifood',
  });
  expect(engine.funnel()).toMatchObject({ ltp: 0, findings: 0 });
  expect(work(engine)).toBeLessThan(SIZE * 20);
});

const half = (from) => Array.from({ length: SIZE / 2 }, (_, index) => `t${from + index}`);
const funnel = (columns) => [
  ...half(0).map((name) => table(name)),
  ...half(SIZE / 2).map((name) => table(name, columns)),
  run(half(0), ['view']),
  ...half(SIZE / 2).map((name) => run(['view'], [name])),
];

it.each([
  [
    'running totals',
    () => each((i) => [table(`d${i}`), table(`t${i}`), run([`d${i}`, `t${i - 1}`], [`t${i}`])]),
    SIZE,
  ],
  [
    'a chain known only from reads',
    () => each((i) => [say(`t${i}`, schema('a b c', 'read')), run([`t${i - 1}`], [`t${i}`])]),
    0,
  ],
  ['twins on both sides of a view', () => funnel('a b c'), SIZE / 2],
  ['wider tables beyond a view', () => funnel('a b c d'), SIZE / 2],
  [
    'a cycle through one hub',
    () => [
      ...each((i) => copy('hub', `t${i}`)),
      run(
        each((i) => `t${i}`),
        ['hub'],
      ),
    ],
    SIZE - 1,
  ],
])('holds no pair for every two of 5,000 tables: %s', (_shape, facts, findings) => {
  const engine = engineWith(facts());
  expect(engine.findings()).toHaveLength(findings);
  expect(work(engine)).toBeLessThan(SIZE * 20);
  expect(engine.effort().listed).toBeLessThan(SIZE * 50);
});

it('examines only the tables that a fact affects', () => {
  const engine = engineWith([chain(), table('x', 'p q r'), table('y', 'p q r')]);
  const examinedBy = (fact) => {
    const before = engine.effort().examined;
    engine.apply([fact]);
    return engine.effort().examined - before;
  };
  expect(examinedBy(run(['t10'], ['t11']))).toBe(0);
  expect(examinedBy(run(['x'], ['y']))).toBe(2);
  expect(examinedBy(drop(`t${SIZE}`))).toBe(0);
});

it('finds a copy of a table without walking all that is built on that table', () => {
  const engine = engineWith([table('root'), each((i) => run(['root'], [`r${i}`]))]);
  const before = work(engine);
  engine.apply([copy('root', 'twin')].flat());
  expect(keepers(engine)).toEqual(['twin > root']);
  expect(work(engine) - before).toBeLessThan(SIZE / 5);
});

it('tells a twin that is far below a table when that table gets its schema', () => {
  const steps = each((i) => run([`s${i}`], [`s${i + 1}`]));
  const engine = engineWith([steps, table(`s${SIZE}`), table('elsewhere')]);
  engine.apply([table('s0')]);
  expect(keepers(engine)).toEqual([`s${SIZE} > s0`]);
});

it('stops for heartbeats while it searches the lineage of many twins', () => {
  const engine = engineWith([]);
  const twins = Array.from({ length: 300 }, (_, i) => copy(`source${i}`, `t${i}`));
  for (const fact of twins.flat()) engine.add(fact);
  const visited = Array.from(engine.settling(), () => engine.effort().visited);
  const inEachStep = visited.map((count, at) => count - (visited[at - 1] ?? 0));
  expect(visited.at(-1)).toBeGreaterThanOrEqual(600);
  expect(Math.max(...inEachStep)).toBeLessThan(10);
});

describe('a table among thousands of siblings', () => {
  const stepsOfAdding = (engine, facts) => {
    for (const fact of facts) engine.add(fact);
    return Array.from(engine.settling()).length;
  };
  const siblings = (count, columnsOf) =>
    Array.from({ length: count }, (_, i) => copy('p', `t${i}`, columnsOf(i))).flat();

  it('stops for heartbeats while it weighs those that contain it', () => {
    const columnsOf = (i) => (i === 7 ? 'a b c d e' : `a b c d x${i} y${i}`);
    const [few, many] = [100, SIZE].map((count) => engineWith(siblings(count, columnsOf)));
    const [quick, slow] = [few, many].map((one) => stepsOfAdding(one, copy('p', 'n', 'a b c d')));
    expect(slow - quick).toBeGreaterThanOrEqual(4);
    expect(keepers(many)).toEqual(['n > t7']);
  });

  it('stops for heartbeats while it is offered to those that it contains', () => {
    const columnsOf = (i) => `a b c x${i}`;
    const wide = ['a b c', ...each((i) => `x${i}`)].join(' ');
    const [few, many] = [100, SIZE].map((count) => engineWith(siblings(count, columnsOf)));
    const [quick, slow] = [few, many].map((one) => stepsOfAdding(one, copy('p', 'w', wide)));
    expect(slow - quick).toBeGreaterThanOrEqual(4);
  });
});
