import { cpSync, readFileSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LakeError } from '../lake-error.js';
import { record } from './testing/avro-writer.js';
import { exactly, open } from './testing/open.js';
import { fieldsOf, identity, long, RECORDED, TableBuilder } from './testing/table-builder.js';

const twoFiles = () => new TableBuilder().commit({ name: 'data/a' }, { name: 'data/b' });
/** Every byte of a file's last records, and some of its long header. */
const step = (bytes, at) => (at < bytes.length - 170 ? 13 : 1);
const refusal = (location, limits?) => open(location, limits).then(Boolean, (fault) => fault);

describe('an Iceberg table', () => {
  it('has a schema and no rows before its first snapshot', async () => {
    const table = await open(new TableBuilder().save());
    expect(table).toMatchObject({ version: '', rows: exactly(0), files: [], obstacle: null });
    expect(table.fields.map(({ name }) => name)).toEqual(['id', 'name']);
  });

  it('counts live files only, and keeps every digit of its snapshot id', async () => {
    const root = twoFiles().commit({ name: 'data/c', status: 2 }).save();
    const version = '4611686018427387906';
    expect(await open(root)).toMatchObject({ version, rows: exactly(20), bytes: 200 });
  });

  it('reads its own files once copied, even if it lacks one that the original has', async () => {
    const [original, copy] = [twoFiles().save(), new TableBuilder().root];
    cpSync(original, copy, { recursive: true });
    expect((await open(copy)).files[0].location).toBe(`${copy}/data/a`);
    rmSync(`${copy}/metadata/m0.avro`);
    expect(await refusal(copy)).toMatchObject({ fault: 'missing' });
  });

  it('may be of version 1, with its manifests and its one schema in the metadata', async () => {
    const root = twoFiles().save({
      'format-version': 1,
      schema: { fields: fieldsOf({ old: 'int' }) },
      'partition-spec': [],
      schemas: undefined,
      'current-schema-id': undefined,
      'partition-specs': undefined,
      'current-snapshot-id': 5,
      snapshots: [
        { 'snapshot-id': 5, 'timestamp-ms': 1, manifests: [`${RECORDED}/metadata/m1.avro`] },
      ],
    });
    expect(await open(root)).toMatchObject({ rows: exactly(10), fields: [{ name: 'old' }] });
  });

  it('changes its id with its rows, columns or uuid, but not with a property', async () => {
    const table = twoFiles();
    const idOf = async (changes?) => (await open(table.save(changes))).id;
    const ids = [await idOf(), await idOf({ 'table-uuid': 'second' })];
    expect(await idOf({ properties: { owner: 'sales' } })).toBe(ids[0]);
    table.schemas.push(fieldsOf({ id: 'long', renamed: 'string' }));
    ids.push(await idOf());
    table.commit({ name: 'data/c' });
    expect(new Set([...ids, await idOf()]).size).toBe(4);
  });
});

describe('its schema', () => {
  it('has field ids, mapped names, defaults and names that differ only in case', async () => {
    const fields = fieldsOf({ id: 'int', ID: 'long', doc: 'variant' });
    fields[1]['initial-default'] = 2n ** 63n - 1n;
    const mapping = JSON.stringify([{ 'field-id': 1, names: ['id', 'key'] }]);
    const properties = { 'schema.name-mapping.default': mapping };
    expect((await open(new TableBuilder(fields).save({ properties }))).fields).toMatchObject([
      { id: 1, name: 'id', storedNames: ['id', 'key'] },
      { id: 2, name: 'ID', storedNames: [], initial: 2n ** 63n - 1n },
      { id: 3, type: { kind: 'unsupported', name: 'variant' } },
    ]);
  });

  it('is an obstacle if a whole struct has a default', async () => {
    const type = { type: 'struct', fields: fieldsOf({ x: 'int' }, 2) };
    const table = new TableBuilder([{ id: 1, name: 'point', type, 'initial-default': {} }]);
    expect((await open(table.save())).obstacle).toContain('default of point');
  });

  it('is refused past the limit of nesting', async () => {
    let type: unknown = 'int';
    for (let id = 2; id < 70; id++) type = { type: 'list', 'element-id': id, element: type };
    const root = new TableBuilder({ deep: type }).save();
    expect(await refusal(root)).toMatchObject({ fault: 'too-large' });
  });
});

describe('a partition value', () => {
  const constantsOf = async (table) =>
    (await open(table.save())).files.map((f) => [...f.constants]);

  it('is a constant only under the identity transform of the file’s own spec', async () => {
    const [field] = identity(1);
    const specs = [
      [field],
      [{ ...field, transform: 'void' }],
      [{ ...field, transform: 'truncate[9]' }],
    ];
    const table = new TableBuilder(undefined, [...specs, []]).commit(
      { name: 'a', spec: 0, partition: [['int', 7]] },
      { name: 'b', spec: 0, partition: [['long', null]] },
      { name: 'c', spec: 1, partition: [['long', null]] },
      { name: 'd', spec: 2, partition: [['long', 9n]] },
      { name: 'e', spec: 0, partition: [] },
    );
    expect(await constantsOf(table)).toEqual([[['id', 7n]], [['id', null]], [], [], []]);
  });

  it('does not pass to a new column of a dropped one’s name', async () => {
    const table = new TableBuilder(undefined, [identity(2)]);
    table.commit({ name: 'a', partition: [['string', 'x']] });
    table.schemas.push(fieldsOf({ name: 'string' }, 3));
    expect(await constantsOf(table)).toEqual([[]]);
  });

  it.each([7n, null])('of %s is an obstacle if the file holds other values', async (value) => {
    const file = { name: 'a', lower: { 1: long(7) }, upper: { 1: long(8) } };
    const table = new TableBuilder(undefined, [identity(1)]);
    const root = table.commit({ ...file, partition: [['long', value]] }).save();
    expect(await open(root)).toMatchObject({
      bounds: [],
      obstacle: expect.stringContaining('other values of id'),
    });
  });
});

describe('what cannot be read', () => {
  it.each([
    [{ format: 'orc' }, 'format ORC'],
    [{ key: Buffer.from('k') }, 'encrypted'],
  ])('leaves the schema and the count, with an obstacle', async (file, cause) => {
    const table = await open(new TableBuilder().commit({ name: 'a', ...file }).save());
    expect(table).toMatchObject({ rows: exactly(10), obstacle: expect.stringContaining(cause) });
  });

  const encrypted = { 'snapshot-id': 5, 'timestamp-ms': 1, 'key-id': 'k' };
  it.each([
    [{ 'format-version': 4 }, 'unsupported', 'version 4'],
    [{ 'current-snapshot-id': 5, snapshots: [encrypted] }, 'unsupported', 'encrypted'],
    [{ 'current-snapshot-id': 5 }, 'corrupt', 'not among the snapshots'],
    [{ 'current-schema-id': 5 }, 'corrupt', 'current schema'],
    [{ location: 7 }, 'corrupt', 'no valid location'],
    [{ 'partition-specs': [] }, 'corrupt', 'no partition spec 0'],
    [{ properties: { 'schema.name-mapping.default': '[{' } }, 'corrupt', 'not a name mapping'],
  ])('is named: %j', async (changes, fault, cause) => {
    const message = expect.stringContaining(cause);
    expect(await refusal(twoFiles().save(changes))).toMatchObject({ fault, message });
  });

  it.each([
    [{ name: 'data/a' }, 'twice'],
    [{ name: 'data/c', status: 0 }, 'no sequence number'],
  ])('includes the entry %j', async (file, cause) => {
    await expect(open(twoFiles().commit(file).save())).rejects.toThrow(cause);
  });

  it('includes JSON that is too deep to walk', async () => {
    const table = twoFiles();
    const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
    table.put('metadata/v1.metadata.json', table.json({ doc: 'deep' }).replace('"deep"', deep));
    await expect(open(table.root)).rejects.toThrow('nested more than 1000 levels');
  });

  it('includes a partition value that is no primitive', async () => {
    const partition = [[record({ toString: 'int' }), { toString: 1 }]];
    const table = new TableBuilder(undefined, [[{ 'source-id': 1, transform: 'bucket[4]' }]]);
    const root = table.commit({ name: 'data/a', partition }).save();
    await expect(open(root)).rejects.toThrow('no valid data_file.partition');
  });

  it('is named in a short message, however long its path', async () => {
    const snapshots = [{ 'snapshot-id': 5, 'timestamp-ms': 1, manifests: ['a'.repeat(50_000)] }];
    const { message } = await refusal(twoFiles().save({ 'current-snapshot-id': 5, snapshots }));
    expect(message).toMatch(
      /^The relative path a{1,900}…a{1,900} is outside the table's location$/,
    );
  });

  it('does not include a summary that holds no numbers', async () => {
    const table = twoFiles();
    const json = table
      .json()
      .replace('"total-data-files":"', '"total-data-files":{"valueOf":1,"toString":1},"was":"');
    table.put('metadata/v1.metadata.json', json);
    expect((await open(table.root)).files).toHaveLength(2);
  });

  it.each([{ files: 1 }, { metadataBytes: 100 }])('includes a table past %j', async (limits) => {
    expect(await refusal(twoFiles().save(), limits)).toMatchObject({ fault: 'too-large' });
  });

  it.each(['v1.metadata.json', 'list1.avro', 'm1.avro'])(
    'gives no count from %s, wherever it is cut',
    async (name) => {
      const table = twoFiles();
      const whole = readFileSync(
        `${table.save({ properties: { key: 's3cret' } })}/metadata/${name}`,
      );
      for (let length = 0; length < whole.length; length += step(whole, length)) {
        table.put(`metadata/${name}`, whole.subarray(0, length));
        const outcome = await open(table.root).catch((fault) => fault);
        if (outcome instanceof LakeError) {
          expect(outcome.fault).toBe('corrupt');
          expect(outcome.message).not.toContain('s3cret');
        } else {
          expect(outcome.obstacle).toContain('fewer files');
          expect(outcome.rows).toEqual({ atLeast: 0, atMost: Infinity });
        }
      }
    },
  );

  it.each(['list1.avro', 'm1.avro'])(
    'is a LakeError, whichever byte of %s is wrong',
    async (name) => {
      const table = twoFiles();
      const whole = readFileSync(`${table.save()}/metadata/${name}`);
      let refused = 0;
      for (let at = 0; at < whole.length; at += step(whole, at)) {
        table.put(`metadata/${name}`, Buffer.from(whole).fill(0xff, at, at + 1));
        const outcome = await refusal(table.root);
        if (outcome !== true) expect(outcome).toBeInstanceOf(LakeError);
        refused += Number(outcome !== true);
      }
      expect(refused).toBeGreaterThan(50);
    },
  );
});
