import { DEFAULT_SETTINGS } from '@twinlake/contracts';
import { expect, it } from 'vitest';
import { query } from '../testing/code.js';
import { engineWith, keepers, run, table, typed } from '../testing/facts.js';

const REST = 'id region day quantity status';
const ints = (name: string, list: string) =>
  typed(
    name,
    list,
    list.split(' ').map(() => 'int'),
  );
const lake = (source: string, copy: string) => [
  ints('src', source),
  ints('new', copy),
  run(['src'], ['new']),
];
const found = (source: string, copy: string): string[] => keepers(engineWith(lake(source, copy)));

it('suspects a table whose few unlike columns are in the places of those that it lacks', () => {
  const [finding] = engineWith(lake(`amount ${REST}`, `gmv ${REST}`)).findings();
  expect(finding).toMatchObject({
    confidence: 'suspected',
    mapping: [{ column: 'gmv', keeperColumn: 'amount', source: 'synonym' }],
  });
});

it.each([
  ['translated', 'id regiao dia quantidade situacao gmv'],
  ['labelled', 'stg_id stg_region stg_day stg_quantity stg_status stg_gmv'],
])('counts %s names as alike', (_, copy) => {
  expect(found(`${REST} amount`, copy)).toEqual(['new > src']);
});

it.each([
  ['name', 'customer_name'],
  ['store_id', 'kiosk_id'],
  ['delivery_time', 'handover'],
  ['phone_number', 'contact'],
])('takes %s for %s in its place', (a, b) => {
  expect(found(`${REST} ${a}`, `${REST} ${b}`)).toEqual(['new > src']);
});

it.each([
  ['created_at', 'deleted_at'],
  ['created_at', 'excluido_em'],
  ['created', 'deletedat'],
  ['q1', 'q2'],
  ['min_price', 'max_price'],
  ['customer_id', 'product_id'],
  ['price_usd', 'price_brl'],
  ['usd_to_brl', 'brl_to_usd'],
  ['pos_x', 'pos_y'],
  ['lat', 'lng'],
  ['email', 'email_hash'],
  ['amount', 'avg_amount'],
  ['visitor', 'visitor_count'],
  ['is_paid', 'is_unpaid'],
  ['created_at', 'month'],
])('does not take %s for %s, even in its place', (a, b) => {
  const [ours, theirs] = [`${REST} ${a}`, `${REST} ${b}`];
  expect([found(ours, theirs), found(theirs, ours)]).toEqual([[], []]);
});

it.each([
  ['too few are alike', 'id region day amount', 'id region day gmv'],
  ['over a third are unlike', 'id region day status a b c', 'id region day status foo bar baz'],
  ['the source is wider', `${REST} amount tax`, `${REST} gmv`],
  ['a column has moved', `${REST} amount`, 'region id day quantity status gmv'],
  ['a renamed column has moved', `${REST} amount tax`, `${REST} gmv valor`],
])('pairs nothing if %s', (_, source, copy) => {
  expect(found(source, copy)).toEqual([]);
});

it('needs known types of one kind, one source, no code against it, and the setting', () => {
  const [source, copy] = [`${REST} amount`, `${REST} gmv`];
  const usual = lake(source, copy);
  const renames = { ...DEFAULT_SETTINGS.renames, byPlace: false };
  const engines = [
    engineWith([...usual, table('new', copy), table('src', source)]),
    engineWith([...usual, typed('new', copy, 'int int int int int string')]),
    engineWith([...usual, run(['src', 'other'], ['new'])]),
    engineWith([ints('src', source), query('src', 'new', `${REST} gmv:f`), ints('new', copy)]),
    engineWith(usual, { renames }),
  ];
  expect(engines.map(keepers)).toEqual([[], [], [], [], []]);
});

it.each(['src', 'new'])('follows a change in the order of the columns of %s', (name) => {
  const engine = engineWith(lake(`${REST} amount`, `${REST} gmv`));
  const last = name === 'src' ? 'amount' : 'gmv';
  engine.apply([ints(name, `${last} ${REST}`)]);
  expect(keepers(engine)).toEqual([]);
  engine.apply([ints(name, `${REST} ${last}`)]);
  expect(keepers(engine)).toEqual(['new > src']);
});

it('pairs nothing by place while a table on the way reads itself', () => {
  const engine = engineWith([...lake(`${REST} amount`, `${REST} gmv`)]);
  engine.apply([run(['src', 'new'], ['new'])]);
  expect(keepers(engine)).toEqual([]);
  engine.apply([run(['src'], ['new'])]);
  expect(keepers(engine)).toEqual(['new > src']);

  engine.apply([ints('last', `${REST} gmv`), run(['new'], ['last'])]);
  expect(keepers(engine)).toEqual(['last > src', 'new > src']);
  engine.apply([run(['src', 'new'], ['new'])]);
  expect(keepers(engine)).toEqual(['last > new']);
});
