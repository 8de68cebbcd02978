import { describe, expect, it } from 'vitest';
import { readAvro } from './avro-file.js';
import { avroBytes, record } from './testing/avro-writer.js';

const schema = record({
  at: { type: 'long', logicalType: 'timestamp-micros' },
  ids: { type: 'array', items: 'int' },
});
const records = [
  { at: 2n ** 63n - 1n, ids: [1, 2] },
  { at: -(2n ** 63n), ids: [] },
];

describe('an Avro file', () => {
  it.each(['null', 'deflate', 'snappy', 'zstandard'])(
    'keeps all 64 bits under the codec %s',
    (codec) => {
      const bytes = avroBytes(schema, records, { 'avro.codec': codec });
      expect(readAvro(bytes, 1000).records).toEqual(records);
    },
  );

  it('is refused by name under an unknown codec', () => {
    const bytes = avroBytes(schema, records, { 'avro.codec': 'xz' });
    expect(() => readAvro(bytes, 1000)).toThrow('codec xz is not supported');
  });

  it('is refused if it ends inside a block', () => {
    const bytes = avroBytes(schema, records);
    expect(() => readAvro(bytes.subarray(0, -1), 1000)).toThrow('it is cut short');
  });

  it.each(['deflate', 'snappy', 'zstandard'])(
    'is not unpacked past the limit under %s',
    (codec) => {
      const bytes = avroBytes('string', ['x'.repeat(5000)], { 'avro.codec': codec });
      expect(() => readAvro(bytes, 1000)).toThrow('more than the limit');
    },
  );

  it('is refused at once if an array claims more items than there are bytes', () => {
    const claimed = JSON.stringify({ type: 'array', items: 'int' });
    const bytes = avroBytes('long', [4_000_000_000n], { 'avro.schema': claimed });
    expect(() => readAvro(bytes, 1000)).toThrow('more items than bytes');
  });

  const nested = (levels: number, wrap: (inner: unknown, level: number) => unknown) =>
    Array.from({ length: levels }).reduce((inner, _, level) => wrap(inner, level), 'null');
  const doubled = (inner, level) => ({
    ...record({ a: inner, b: level ? `r${level - 1}` : 'null' }),
    name: `r${level}`,
  });
  const wide = record(Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`f${n}`, 'int'])));

  it.each([
    ['more items than bytes', record({ a: { type: 'array', items: 'null' }, b: 'long' }), 1n],
    ['too many values that take no bytes', nested(25, doubled), 0n],
    ['nested more than 32 levels', nested(40, (items) => ({ type: 'array', items })), 0n],
    ['more than 5000 types', wide, 0n],
    ['a type in its Avro schema has no valid fields', { type: 'record', fields: 7 }, 0n],
    ['a type in its Avro schema has no valid content', { type: 'array' }, 0n],
    ['names a type that it does not define', 'constructor', 0n],
    ['its Avro schema is not valid', ['int', 'int'], 0n],
    ['does not fit its Avro schema', ['null', 'int'], 5n],
  ])('is refused with the cause: %s', (cause, claimed, first) => {
    const meta = { 'avro.schema': JSON.stringify(claimed) };
    const bytes = avroBytes(
      record({ a: 'long', b: 'long', c: 'long' }),
      [{ a: first, b: 0n, c: 0n }],
      meta,
    );
    expect(() => readAvro(bytes, 1000)).toThrow(cause);
  });
});
