import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { compareValues } from '../../libs/lake/src/bounds/compare-values.js';
import { deletedOf, exactly, open } from '../../libs/lake/src/iceberg/testing/open.js';
import { lakePython } from '../infra/python.js';

const TABLES = [
  'all_types',
  'emptied',
  'identity_partitions',
  'imported',
  'metrics_changed',
  'never_written',
  'no_metrics',
  'overwritten',
  'partitions_evolved',
  'position_deletes',
  'rolled_back',
  'schema_evolved',
  'text_partitions',
  'version_1',
  'zstd_manifests',
];

const UNTAG = {
  bigint: BigInt,
  number: Number,
  bytes: (hex) => new Uint8Array(Buffer.from(hex, 'hex')),
  plain: (value) => value,
};

let folder;
let truths;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'pyiceberg-'));
  const script = fileURLToPath(new URL('write-iceberg-tables.py', import.meta.url));
  const { stdout } = await promisify(execFile)(await lakePython(), [script, folder]);
  truths = JSON.parse(stdout);
}, 600_000);

afterAll(() => rm(folder, { recursive: true, force: true }));

const read = (name) => open(join(folder, 'lake', name));
const valuesOf = (name, column) =>
  truths[name].values[column].map((value) => value && UNTAG[value[0]](value[1]));
const ordered = (values) =>
  values.filter((v) => v !== null && !Number.isNaN(v)).sort(compareValues);

/** A field in Iceberg's own spelling, as far as a `Field` keeps it. */
function spelled({ id, name, type }) {
  const spellings = {
    integer: () => (type.bits === 32 ? 'int' : 'long'),
    float: () => (type.bits === 32 ? 'float' : 'double'),
    decimal: () => `decimal(${type.precision}, ${type.scale})`,
    timestamp: () => (type.zoned ? 'timestamptz' : 'timestamp'),
    binary: () => expect.stringMatching(/^(binary|fixed\[\d+\])$/),
    struct: () => ({ fields: type.fields.map(spelled) }),
    list: () => ({ 'element-id': type.element.id, element: spelled(type.element).type }),
    map: () => ({
      'key-id': type.key.id,
      key: spelled(type.key).type,
      'value-id': type.value.id,
      value: spelled(type.value).type,
    }),
  };
  return { id, name, type: spellings[type.kind]?.() ?? type.kind };
}

describe.each(TABLES)('%s, as PyIceberg writes and reads it,', (name) => {
  it('has the same snapshot, schema, files and rows', async () => {
    const [table, truth] = [await read(name), truths[name]];
    const stored = table.files.reduce((sum, file) => sum + file.rows, 0);

    expect(table).toMatchObject({ version: truth.version, obstacle: null });
    expect(truth.schema).toMatchObject(table.fields.map(spelled));
    expect(table.files.map(({ location }) => location).sort()).toEqual(truth.files);
    expect(table.rows).toEqual(exactly(truth.rows));
    expect(stored - (await deletedOf(table)).flat().length).toBe(truth.rows);
  });

  it('has bounds that its values bear out', async () => {
    const { bounds } = await read(name);
    expect(bounds.map(({ path }) => path.join('.'))).toEqual(Object.keys(truths[name].values));

    for (const { path, noneBelow, noneAbove, someAtOrBelow, someAtOrAbove, nulls } of bounds) {
      const all = valuesOf(name, path.join('.'));
      const some = (bound, holds) => ordered(all).some((v) => holds(compareValues(v, bound)));
      const count = all.filter((value) => value === null).length;
      const broken = {
        noneBelow: noneBelow !== undefined && some(noneBelow, (order) => order < 0),
        noneAbove: noneAbove !== undefined && some(noneAbove, (order) => order > 0),
        someAtOrBelow: someAtOrBelow !== undefined && !some(someAtOrBelow, (order) => order <= 0),
        someAtOrAbove: someAtOrAbove !== undefined && !some(someAtOrAbove, (order) => order >= 0),
        nulls: nulls && (count < nulls.atLeast || count > nulls.atMost),
      };
      expect(
        Object.keys(broken).filter((claim) => broken[claim]),
        path.join('.'),
      ).toEqual([]);
    }
  });
});

it('covers every table that is written', () => {
  expect(Object.keys(truths).sort()).toEqual(TABLES);
});

it.each(['all_types', 'schema_evolved'])('knows the exact range of numbers in %s', async (name) => {
  const { bounds } = await read(name);
  const numbers = bounds.filter(({ type }) => !['string', 'binary', 'uuid'].includes(type.kind));
  expect(numbers.length).toBeGreaterThan(3);

  for (const { path, noneBelow, noneAbove, someAtOrBelow, someAtOrAbove, nulls } of numbers) {
    const all = valuesOf(name, path.join('.'));
    // PyIceberg writes only counts for a nested field.
    const [least, most] = path.length > 1 ? [] : [ordered(all)[0], ordered(all).at(-1)];
    const claims = [noneBelow, someAtOrBelow, someAtOrAbove, noneAbove];
    const exact = [least, least, most, most].map((value, at) => value === claims[at]);
    expect(exact, path.join('.')).toEqual([true, true, true, true]);
    expect(nulls).toEqual(exactly(all.filter((value) => value === null).length));
  }
});

it.each([
  ['identity_partitions', 10],
  ['text_partitions', 1],
])('has the rows’ own values as the constants of %s', async (name, columns) => {
  const { files } = await read(name);
  expect(files[0].constants.size).toBe(columns);

  for (const column of files[0].constants.keys()) {
    const constants = files.flatMap((file) => Array(file.rows).fill(file.constants.get(column)));
    expect(ordered(constants), column).toEqual(ordered(valuesOf(name, column)));
  }
});

it('maps the old and new names of an imported file’s column', async () => {
  expect((await read('imported')).fields[1].storedNames).toEqual(['text', 'new_text']);
});
