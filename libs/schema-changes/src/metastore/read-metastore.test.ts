import { gzipSync } from 'node:zlib';
import { LIMITS } from '@twinlake/contracts';
import { describe, expect, it } from 'vitest';
import { SECOND, hiveMessage, notification, thriftTable } from '../testing/messages.js';
import { areInOrder, factsOf, reasonFor, storyOf } from '../testing/readings.js';

const tableObjJson = thriftTable('orders', { columns: ['id'] });
const created = (table: Parameters<typeof thriftTable>[1]) =>
  notification('CREATE_TABLE', { tableObjJson: thriftTable('orders', table) });
const altered = (tableObjBeforeJson: string, tableObjAfterJson: string) =>
  notification('ALTER_TABLE', { tableObjBeforeJson, tableObjAfterJson });
const withMessage = (message: unknown) => ({ ...notification('CREATE_TABLE', {}), message });
const packed = (content: string | Buffer) => gzipSync(content).toString('base64');

describe('a NotificationEvent', () => {
  it('gives the columns with the partition columns, the folder and the owner', () => {
    const event = created({ columns: ['id'], partitions: ['day'], location: 's3://lake/orders' });
    expect(storyOf(event)).toEqual(['shop.orders (id day) at s3://lake/orders']);
    const [fact] = factsOf(event);
    expect(fact).toMatchObject({ table: { namespace: 'hive://meta:9083' }, at: SECOND * 1e6 });
    expect(fact?.claims).toContainEqual({ kind: 'owners', origin: 'table', owners: ['etl'] });
  });

  it('may hold its message as text, gzip or an object', () => {
    const event = created({ columns: ['id'] });
    expect(factsOf(withMessage(packed(event.message)))).toEqual(factsOf(event));
    expect(factsOf(withMessage(JSON.parse(event.message)))).toEqual(factsOf(event));
  });

  it('takes the table after an ALTER, and a new name as a rename', () => {
    const after = (name: string) => altered(tableObjJson, thriftTable(name, { columns: ['a'] }));
    expect(storyOf(after('orders'))).toEqual(['shop.orders (a)']);
    expect(storyOf(after('sales'))).toEqual(['shop.sales (a) was shop.orders']);
  });

  it('links the old folder before the table leaves it', () => {
    const at = (name: string) => thriftTable(name, { location: `s3://lake/${name}` });
    const event = altered(at('orders'), at('sales'));
    expect(storyOf(event)).toEqual([
      'shop.orders at s3://lake/orders',
      'shop.sales at s3://lake/sales was shop.orders',
    ]);
    expect(areInOrder(factsOf(event))).toBe(true);
  });

  it('drops a table that is only named', () => {
    expect(storyOf(notification('DROP_TABLE', {}))).toEqual(['shop.orders dropped']);
  });

  it.each(['DROP_PARTITION', 'INSERT', 'DROP_DATABASE'])('says nothing for %s', (type) => {
    expect(factsOf(notification(type, { tableObjJson }))).toEqual([]);
  });

  it('is ordered within a second by its id', () => {
    const drop = factsOf(notification('DROP_TABLE', {}, 9), { ordinal: 2 });
    const create = factsOf(notification('CREATE_TABLE', { tableObjJson }, 10), { ordinal: 1 });
    expect(areInOrder([...drop, ...create])).toBe(true);
  });
});

describe('a message without its NotificationEvent', () => {
  it.each([
    [{ tableObjJson, files: [] }, ['shop.orders (id)']],
    [{ tableObjAfterJson: tableObjJson }, ['shop.orders (id)']],
    [{ tableObjJson }, ['shop.orders dropped']],
    [{ eventType: 'DROP_TABLE' }, ['shop.orders dropped']],
    [{ tableObjJson, eventType: 'CREATE_TABLE' }, ['shop.orders (id)']],
    [{ tableObjJson, partitions: [{ day: '1' }] }, []],
  ])('is told by its members, case %#', (members, story) => {
    expect(storyOf(hiveMessage(members))).toEqual(story);
  });

  it.each([{}, { tableType: 'MANAGED_TABLE' }, { tableObjJson, note: 1 }])(
    'is not taken for a drop when it could be a creation, case %#',
    (members) => expect(reasonFor(hiveMessage(members))).toContain('of no certain type'),
  );

  it('drops the old table before its successor is created and altered', () => {
    const fresh = thriftTable('orders', { columns: ['id'], created: SECOND });
    const facts = [
      ...factsOf(hiveMessage({ tableObjJson }), { ordinal: 9 }),
      ...factsOf(hiveMessage({ tableObjJson: fresh, files: [] }), { ordinal: 8 }),
      ...factsOf(hiveMessage({ tableObjAfterJson: fresh }), { ordinal: 1 }),
      ...factsOf(hiveMessage({ tableObjAfterJson: fresh }), { ordinal: 2 }),
    ];
    expect(areInOrder(facts)).toBe(true);
  });
});

describe('columns', () => {
  it.each([
    ['decimal(10, 2)', 'c'],
    ['struct<a:decimal(10,2),`b c`:struct<D:int>>', 'c.a c.b c.d'],
    ['ARRAY< struct<sku:varchar(8)> >', 'c._element.sku'],
    ['map<string,array<int>>', 'c.key c.value._element'],
    ['uniontype<int,string>', 'c._0 c._1'],
  ])('expands %s', (type, columns) => {
    expect(storyOf(created({ columns: [`c ${type}`] }))).toEqual([`shop.orders (${columns})`]);
  });

  it("takes Spark's schema and folder in place of its stand-ins", () => {
    const tags = { name: 'tags', type: { type: 'array', elementType: 'string' } };
    const json = JSON.stringify({ type: 'struct', fields: [{ name: 'id', type: 'long' }, tags] });
    const parameters = {
      'spark.sql.sources.provider': 'parquet',
      'spark.sql.sources.schema.numParts': '2',
      'spark.sql.sources.schema.part.0': json.slice(0, 20),
      'spark.sql.sources.schema.part.1': json.slice(20),
    };
    const event = created({
      columns: ['col array<string>'],
      location: 's3://lake/orders-__PLACEHOLDER__',
      serdeParameters: { path: 's3://lake/real' },
      parameters,
    });
    expect(storyOf(event)).toEqual(['shop.orders (id tags._element) at s3://lake/real']);
    expect(storyOf(created({ columns: ['id'], parameters }))).toEqual(['shop.orders (id)']);
  });

  it.each([[[]], [['col array<string>']]])('knows none from %j and partitions', (columns) => {
    expect(storyOf(created({ columns, partitions: ['day'] }))).toEqual(['shop.orders']);
  });
});

describe('folders', () => {
  it.each([
    [{ location: 's3://key:se/cret@lake/orders' }, 'shop.orders at s3://lake/orders'],
    [{ location: 'abfss://box@account/orders' }, 'shop.orders at abfss://box@account/orders'],
    [{ location: 's3://lake/orders/day=1' }, 'shop.orders'],
    [{ location: 'orders' }, 'shop.orders'],
    [{ location: 's3://lake/orders', type: 'VIRTUAL_VIEW' }, 'shop.orders view'],
  ])('reads %j', (table, story) => expect(storyOf(created(table))).toEqual([story]));
});

describe('refusals', () => {
  const withTable = (json: string) => notification('CREATE_TABLE', { tableObjJson: json });
  const typed = (type: string) => created({ columns: ['id', `c ${type}`] });
  it.each([
    ['message cannot be read: not valid JSON', withMessage('{"db":')],
    ['message holds gzip data that is damaged', withMessage(packed(tableObjJson).slice(0, 30))],
    ['more than the limit of 64 MB', withMessage(packed(Buffer.alloc(LIMITS.eventBytes + 1)))],
    ['message.db is missing', withMessage('{}')],
    ['message.tableObjJson is not a table in Thrift JSON', withTable('{"tableName":"orders"}')],
    ['does not match its stated length', withTable(tableObjJson.replace('"rec",1', '"rec",2'))],
    ['columns[1] has a Hive type that is malformed', typed('struct<a:int')],
    ['columns[1] has a Hive type that is malformed', typed('array<int,int>')],
    ['256', typed('array<'.repeat(10_000))],
    ['limit of 100000 columns', typed(`struct<${'a:int,'.repeat(LIMITS.columns)}b:int>`)],
  ])('says "%s"', (reason, message) => expect(reasonFor(message)).toContain(reason));
});

describe('an object in place of a number in a table', () => {
  const odd = { toString: 1, valueOf: 1 };

  it('says nothing as a time, or as a count of parts', () => {
    const parameters = { 'spark.sql.sources.schema.numParts': odd };
    expect(storyOf(created({ created: odd, parameters }))).toEqual(['shop.orders']);
  });

  it('is refused as the length of a list', () => {
    const table = thriftTable('orders').replace('["rec",0', `["rec",${JSON.stringify(odd)}`);
    const message = notification('CREATE_TABLE', { tableObjJson: table });
    expect(reasonFor(message)).toContain('does not match its stated length');
  });
});
