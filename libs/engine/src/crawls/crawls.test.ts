import { describe, expect, it } from 'vitest';
import {
  alias,
  copy,
  drop,
  engineWith,
  keepers,
  ref,
  run,
  say,
  schema,
  table,
  typed,
  view,
  viewOf,
} from '../testing/facts.js';

const census = (names: string[], more = {}) => ({
  kind: 'census',
  at: say('').at,
  namespace: 'hive://LAKE:9083',
  prefix: '',
  databases: null,
  isNested: false,
  hasViews: true,
  from: null,
  to: null,
  names,
  ...more,
});
const listed = (name: string, ...claims) => ({ ...say(name, ...claims), listed: true });
const namesIn = (engine) => [...engine.tables()].map(({ name }) => name);

describe('a census', () => {
  it('drops the tables that it lacks, and closes their findings', () => {
    const engine = engineWith([table('s.a'), copy('s.a', 's.b'), table('gone.c', 'x')]);
    expect(engine.apply([census(['S.A'])])).toMatchObject([{ finding: { resolution: 'dropped' } }]);
    expect(namesIn(engine)).toEqual(['s.a']);
  });

  it('leaves what is outside its range, its databases or its shape of names', () => {
    const names = ['a.a', 'cat.s.t', 's.gone', 's.kept', 's.z', 'sa.other', '/path'];
    const scope = { from: 'b', to: 's.z', databases: ['s', 'a', 'cat'] };
    const engine = engineWith([names.map((name) => table(name)), census(['s.kept'], scope)]);
    expect(namesIn(engine).sort()).toEqual(names.filter((name) => name !== 's.gone').sort());
  });

  it('leaves a table that was made during the crawl, and views if it could not see them', () => {
    const [early, taken] = [view('s.view'), census(['s.other'], { hasViews: false })];
    expect(namesIn(engineWith([early, table('s.new'), taken]))).toEqual(['s.new', 's.view']);
  });

  it('leaves a name that stands for a configured alias', () => {
    const aliases = [[ref('s.head'), ref('s.real')]];
    expect(namesIn(engineWith([table('s.real'), census(['s.real'])], { aliases }))).toHaveLength(1);
  });

  it('keeps the lineage of a table that it finds under a new name', () => {
    const engine = engineWith([table('s.a'), copy('s.a', 's.b'), alias('s.b', '/b')]);
    const taken = census(['s.a', 's.c']);
    engine.apply([listed('s.c', { kind: 'alias', alias: ref('/b') }, schema('a b c')), taken]);
    expect(keepers(engine)).toEqual(['s.c > s.a']);
  });

  it('drops a table that has lost both its names, in one range or in two', () => {
    const twice = () => [table('s.a'), alias('s.a', '/a'), alias('s.z', '/a')];
    const split = (taken) => [
      { ...taken, to: 's.m' },
      { ...taken, from: 's.m' },
    ];
    expect(namesIn(engineWith([twice(), census(['s.m'])]))).toEqual([]);
    expect(namesIn(engineWith([twice(), split(census(['s.m']))]))).toEqual([]);
  });
});

describe("a crawl's listing", () => {
  const located = { kind: 'alias', alias: ref('/a') };

  it('is no news if only the order of columns and the names of types differ', () => {
    const engine = engineWith([typed('s.a', 'x y', 'long string'), alias('s.a', '/a')]);
    const empty = { kind: 'tags', catalog: 'hive', tags: {} };
    expect(engine.sift(listed('s.a', located, empty, schema('y x', 'declared', 'bigint')))).toEqual(
      [],
    );
    expect(engine.sift(listed('s.a', located, schema('x')))).toMatchObject([
      { claims: [{ columns: ['x'] }] },
    ]);
  });

  it('is news after a drop in the same batch, or at another location', () => {
    const engine = engineWith([table('s.a'), table('s.b'), alias('s.b', '/b')]);
    engine.add(drop('s.a'));
    for (const fact of [listed('s.a', schema('a b c')), listed('s.b', located, schema('a b c'))]) {
      expect(engine.sift(fact)).toEqual([fact]);
    }
  });

  it('adds its tags to those of events, and names the owner only if nothing else does', () => {
    const fromCatalog = (name: string) =>
      listed(
        name,
        { kind: 'tags', catalog: 'hive', tags: { ttl: '9d', layer: 'a' } },
        { kind: 'owners', origin: 'catalog', catalog: 'hive', owners: ['hadoop'] },
      );
    const engine = engineWith([
      say('s.a', { kind: 'tags', tags: { layer: 'b' } }),
      run([], ['s.a'], { owners: ['team:pay'] }),
      ['s.a', 's.b'].map(fromCatalog),
      say('s.a', { kind: 'tags', catalog: 'trino', tags: {} }),
      say('s.b', { kind: 'owners', origin: 'catalog', catalog: 'trino', owners: [] }),
    ]);
    expect(viewOf(engine, 's.a')).toMatchObject({
      tags: { ttl: '9d', layer: 'b' },
      owners: ['team:pay'],
    });
    expect(viewOf(engine, 's.b').owners).toEqual(['hadoop']);
  });
});
