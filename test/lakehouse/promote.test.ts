import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { loadSettings } from '@twinlake/config';
import { openSpark, promote, type Spark } from '@twinlake/promote';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { sparkEnv } from '../infra/spark.js';
import { parseLines, scratchFolder } from '../support/cli.js';
import { describeWithNeeds } from '../support/cluster.js';
import { writeBronze } from './bronze.js';

const scratch = scratchFolder();

describeWithNeeds('promote, into a warehouse folder', [sparkEnv], () => {
  let spark: Spark;
  beforeAll(async () => {
    Object.assign(process.env, sparkEnv());
    const target = { warehouse: join(scratch.path, 'warehouse'), metastore: null };
    spark = await openSpark(await loadSettings({ env: {} }), target, '');
  });
  afterAll(() => spark.close());

  function table(name: string, key = ['id']) {
    const folder = join(scratch.path, `bronze [${name}] 100%`);
    const job = { folder, table: { database: 'silver', name }, key, types: {}, setAside: null };
    return {
      async load(files: Parameters<typeof writeBronze>[1], more = {}) {
        await writeBronze(folder, files);
        return promote(spark, { ...job, from: null, to: null, ...more });
      },
      rows: (columns = '*') =>
        spark.rows(`SELECT ${columns} FROM twinlake.silver.${name} ORDER BY 1`),
      snapshots: async () =>
        (await spark.rows(`SELECT 1 AS one FROM twinlake.silver.${name}.snapshots`)).length,
    };
  }

  it('keeps the latest version of each key, whatever the order of the loads, and then changes nothing', async () => {
    const orders = table('latest', ['shop', 'ID']);
    const files = {
      'dt=2026-01-01/a.json': [
        { shop: 'a', id: 1, v: 'old' },
        { shop: 'a', id: 2, v: 'only' },
      ],
      'dt=2026-01-02/a.json': [
        { shop: 'a', id: 1, v: 'new' },
        { shop: 'b', id: 1, v: 'other shop' },
      ],
    };
    expect(await orders.load(files, { from: '2026-01-02' })).toMatchObject({
      created: true,
      files: 1,
      inserted: 2,
    });
    expect(await orders.load({}, { to: '2026-01-01' })).toMatchObject({ inserted: 1, updated: 0 });
    expect(await orders.rows('v')).toEqual([{ v: 'new' }, { v: 'only' }, { v: 'other shop' }]);
    expect(await orders.load({})).toMatchObject({ rows: 4, inserted: 0, updated: 0 });
    expect(await orders.snapshots()).toBe(2);
    expect(await orders.load({ '2026/1/3/b.json': [{ shop: 'a', id: 2, v: null }] })).toMatchObject(
      { updated: 1 },
    );
    expect(await orders.rows('v')).toEqual([{ v: null }, { v: 'new' }, { v: 'other shop' }]);
  });

  it('settles two versions of one date alike, in one load or in two, in either order', async () => {
    const versions = (v: string) => Array.from({ length: 40 }, (_, id) => ({ id, v }));
    const [once, forth, back] = [table('once'), table('forth'), table('back')];
    await once.load({ '20260101.json': [...versions('x'), ...versions('y')] });
    for (const [one, order] of [
      [forth, 'xy'],
      [back, 'yx'],
    ] as const) {
      for (const v of order) await one.load({ '20260101.json': versions(v) });
    }
    const rows = await once.rows();
    expect(new Set(rows.map(({ v }) => v))).toEqual(new Set('xy'));
    expect([await forth.rows(), await back.rows()]).toEqual([rows, rows]);
  });

  it('casts to the established types, counts what it cannot cast, and adds columns', async () => {
    const orders = table('casts');
    const first = {
      id: 1,
      paid: true,
      n: 5,
      at: '2026-01-01T10:00:00.123456Z',
      to: { zip: 1 },
      tags: [1],
    };
    const types = { at: 'timestamp', price: 'decimal(30,10)' };
    await orders.load({ 'dt=2026-01-01/a.json': [first] }, { types });
    const outcome = await orders.load({
      'dt=2026-01-02/a.json': [
        '{"id": 2, "paid": "false", "n": 7.0, "price": 12345678901234567890.0123456789, "to": {"ZIP": "2", "city": "Porto"}}',
        {
          id: '3',
          PAID: 'maybe',
          n: 7.5,
          at: 'soon',
          to: 'home',
          tags: [2, 'x'],
          'it`s.${new}': "a'b",
        },
      ],
    });
    expect(outcome.addedColumns.sort()).toEqual(['it`s.${new}', 'to.city']);
    expect(
      Object.fromEntries(outcome.uncast.map(({ column, values }) => [column, values])),
    ).toEqual({ at: 1, n: 1, paid: 1, tags: 1, to: 1 });
    expect(
      await orders.rows(
        'id, paid, n, string(at) AS at, string(price) AS price, to, tags, `it``s.${new}` AS odd',
      ),
    ).toEqual([
      {
        id: 1,
        paid: true,
        n: 5,
        at: '2026-01-01 10:00:00.123456',
        price: null,
        to: { zip: 1, city: null },
        tags: [1],
        odd: null,
      },
      {
        id: 2,
        paid: false,
        n: 7,
        at: null,
        price: '12345678901234567890.0123456789',
        to: { zip: 2, city: 'Porto' },
        tags: null,
        odd: null,
      },
      { id: 3, paid: null, n: null, at: null, price: null, to: null, tags: [2, null], odd: "a'b" },
    ]);
  });

  it('keeps a fraction that stands alone on its line as it was written', async () => {
    const orders = table('alone');
    const written = [
      '0.0',
      '-0.0',
      '0.01',
      '0.10',
      '0.00',
      '0.0001',
      '2.5',
      '2.50',
      '2.5e0',
      '1E2',
    ];
    written.push('9999999.99', '10000000.5', '[2.5,1.0]', '[2.5,1.00]');
    const lines = written.map((value, id) => `{"id":${id},"v":\t${value}}`);
    await orders.load({ '2026-01-01.json': lines }, { types: { v: 'string' } });
    expect(await orders.rows('id, v')).toEqual(written.map((v, id) => ({ id, v })));
  });

  it('keeps the digits of fractions, and empty values', async () => {
    const orders = table('digits');
    const types = {
      v: 'string',
      cost: 'struct<sum:decimal(20,2)>',
      day: 'date',
      n: 'double',
      tags: 'array<string>',
      note: 'string',
    };
    const lines = [
      '{"id": 1, "v": 20000000.50, "cost": {"sum": 12345678901234567.89}, "day": 123456, "n": "12f"}',
      '{"id": 2, "v": {"a": [1.10, "\\", 2.50}", -1e3]}, "day": "2026-01-02", "n": 1.5E2, "tags": [], "note": ""}',
    ];
    const { uncast } = await orders.load({ '2026-01-01.json': lines }, { types });
    expect(uncast.map(({ column }) => column)).toEqual(['day', 'n']);
    expect(await orders.rows('id, v, string(cost.sum) AS sum, day, n, tags, note')).toEqual([
      {
        id: 1,
        v: '20000000.50',
        sum: '12345678901234567.89',
        day: null,
        n: null,
        tags: null,
        note: null,
      },
      {
        id: 2,
        v: '{"a":[1.10,"\\", 2.50}",-1e3]}',
        sum: null,
        day: '2026-01-02',
        n: 150,
        tags: [],
        note: '',
      },
    ]);
  });

  it('leaves Bronze whole if lines are set aside there, and is not misled by a bracket', async () => {
    const orders = table('inside');
    const files = {
      'date=2026-01-01/a.json': [{ id: 1 }, ']{"id": 2}', '{"id": 3}] {"id": 4}', '{"id": 01.5}'],
    };
    const more = { setAside: join(scratch.path, 'bronze [inside] 100%') };
    expect(await orders.load(files, more)).toMatchObject({ inserted: 1, malformed: 3 });
    expect(await orders.load({}, more)).toMatchObject({ files: 1, rows: 1, malformed: 3 });
  });

  it('finds new fields in lists and structs among values of other kinds', async () => {
    const orders = table('strays');
    await orders.load({ '2026-01-01.json': [{ id: 1, items: [{ box: { w: 1 } }] }] });
    const lines = [
      { id: 2, items: [{ box: { w: 2, h: 3 }, sku: 'a' }, { box: 'none' }, 7] },
      { id: 3, items: 'none' },
    ];
    expect(await orders.load({ '2026-01-02.json': lines })).toMatchObject({
      addedColumns: ['items.element.box.h', 'items.element.sku'],
      uncast: [{ column: 'items', values: 3 }],
    });
    expect((await orders.rows('id, items[0] AS item'))[1].item).toEqual({
      box: { w: 2, h: 3 },
      sku: 'a',
    });
  });

  it('sets aside each line that is no row, once, with its file and line', async () => {
    const orders = table('aside');
    const lines = [
      { id: 1 },
      '{"id": 2, "v": ',
      '',
      { v: 'no key' },
      '[1]',
      { id: ' ' },
      '{"id": 3} {"id": 4}',
      'null',
      { id: 5 },
    ];
    const files = {
      'dt=2026-01-01/a.json': lines,
      'dt=2026-01-01/b.json': Buffer.from('{"id": 6, "v": "caf\xe9"}', 'latin1'),
    };
    await orders.load(files, { types: { id: 'bigint' } });
    const { malformed, withoutKey, setAside } = await orders.load({});
    expect([malformed, withoutKey]).toEqual([5, 2]);
    expect(await orders.rows('id')).toEqual([{ id: 1 }, { id: 5 }]);
    const places = [
      'a.json:2',
      'a.json:4',
      'a.json:5',
      'a.json:6',
      'a.json:7',
      'a.json:8',
      'b.json:1',
    ];
    const placeOf = ({ file, line }) => `${file.split('/').at(-1)}:${line}`;
    expect(setAside.first.map(placeOf)).toEqual(places);

    const folder = join(setAside.folder.replace('file:', ''), 'date=2026-01-01');
    const names = (await readdir(folder)).filter((name) => name.startsWith('part'));
    const kept = parseLines(
      (await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')))).join(''),
    );
    expect(kept.map(placeOf).sort()).toEqual(places);
    expect(kept.find(({ line }) => line === 2).text).toBe('{"id": 2, "v": ');
  });

  it('counts lines across the blocks of a file that Spark splits', async () => {
    const lines = Array.from({ length: 60_000 }, (_, id) => ({ id, filler: 'x'.repeat(200) }));
    const { setAside } = await table('long').load({ '2026-01-01.json': [...lines, '{'] });
    expect(setAside.first).toMatchObject([{ line: 60_001 }]);
  });

  it('reads files with a BOM, CRLF, blank lines or gzip as clean ones', async () => {
    const orders = table('variants');
    const outcome = await orders.load({
      'dt=2026-01-01/bom.json': Buffer.from('\ufeff{"id":1,"v":"é"}\r\n\r\n  \r\n{"id":2,"v":"b"}'),
      'dt=2026-01-01/packed.json.gz': gzipSync('\ufeff{"ID":3,"V":"c"}\n'),
      'dt=2026-01-01/_SUCCESS': [],
      'notes.json': [{ id: 9 }],
    });
    expect(outcome).toMatchObject({
      malformed: 0,
      withoutKey: 0,
      skipped: [expect.stringContaining('notes.json')],
    });
    expect(await orders.rows('id, v')).toEqual([
      { id: 1, v: 'é' },
      { id: 2, v: 'b' },
      { id: 3, v: 'c' },
    ]);
  });

  it.each([
    ['misspelt', { '2026-01-01.json': [{ order_id: 1 }] }, {}, /no row has a value for the key id/],
    ['undated', { '01-02-2026.json': [{ id: 1 }] }, {}, /no JSON file with a date/],
    [
      'pretty',
      { '2026-01-01.json': [JSON.stringify([{ id: 1 }], null, 2)] },
      {},
      /one object on each line/,
    ],
    [
      'fractional',
      { '2026-01-01.json': ['{"id": 1.0}'] },
      {},
      /the key id has values with a decimal point/,
    ],
    ['timed', { '2026-01-01T10:00.json': [{ id: 1 }] }, {}, /colon in its name/],
    ['absent', {}, {}, /no such folder/],
    ['typed', { '2026-01-01.json': [{ id: 1 }] }, { types: { id: 'whole' } }, /not one of Spark's/],
  ])('refuses %s input, and makes no table', async (name, files, more, cause) => {
    await expect(table(name).load(files, more)).rejects.toThrow(cause);
    expect(await spark.call('exists', `twinlake.silver.${name}`)).toBe(false);
  });
});
