import avro from 'avsc';
import { z } from 'zod';
import { decoded, LakeError } from '../lake-error.js';
import { arrayOf, LONG } from './avro-decoders.js';
import { shaped } from './shaped.js';

export const FIRST_PARTITION_FIELD_ID = 1000;

const WHAT = 'its Avro schema';
/** A manifest's schema has about a hundred types, seven levels deep. */
const MOST_TYPES = 5000;
const DEEPEST = 32;
/** Records and nulls take no bytes, so records of records could make millions of values of none. */
const MOST_WITHOUT_BYTES = 32;

const anything = z.unknown().optional();
const complexType = z.object({
  type: anything,
  name: z.string().optional(),
  size: z.int().optional(),
  items: anything,
  values: anything,
  fields: z
    .array(z.object({ name: z.string(), type: anything, 'field-id': z.int().nullish() }))
    .optional(),
});

/**
 * The decoder for an Avro schema, which gives stored values as they are: a long as a bigint,
 * whatever its logical type, and a map as an array of `{ key, value }`, as Iceberg's own maps are.
 * A partition's fields are called `_<field id>`, since their names need not be valid in Avro.
 */
export function avroType(schema: unknown): avro.Type {
  const named = new Map<string, avro.Type>();
  const withoutBytes = new Map<avro.Type, number>();
  let types = 0;

  function build(node: unknown, depth: number, isPartition = false): avro.Type {
    if (++types > MOST_TYPES) throw tooLarge(`has more than ${MOST_TYPES} types`);
    if (depth > DEEPEST) throw tooLarge(`is nested more than ${DEEPEST} levels deep`);
    if (typeof node === 'string') return named.get(shortName(node)) ?? primitive(node);
    if (Array.isArray(node)) return make(node.map((each) => build(each, depth + 1, isPartition)));

    const complex = shaped(complexType, node, `a type in ${WHAT}`);
    if (complex.type === 'enum') throw new LakeError('unsupported', 'it uses an Avro enum');
    if (complex.type === 'array') return arrayOf(build(complex.items, depth + 1));
    if (complex.type === 'map') return arrayOf(build(pairOf(complex.values), depth + 1));
    if (complex.type !== 'record' && complex.type !== 'fixed') {
      return build(complex.type, depth + 1);
    }
    const fields = complex.fields?.map((field, at) => ({
      name: isPartition ? `_${field['field-id'] ?? FIRST_PARTITION_FIELD_ID + at}` : field.name,
      type: build(field.type, depth + 1, field.name === 'partition'),
    }));
    const type = make({ type: complex.type, size: complex.size, fields });
    if (!(complex.type === 'fixed' && complex.size)) weigh(type, fields ?? []);
    if (complex.name) named.set(shortName(complex.name), type);
    return type;
  }

  function weigh(record: avro.Type, fields: readonly { type: avro.Type }[]): void {
    const values = fields.reduce(
      (sum, { type }) => sum + (withoutBytes.get(type) ?? Number(type.typeName === 'null')),
      1,
    );
    if (values > MOST_WITHOUT_BYTES) throw tooLarge('has too many values that take no bytes');
    withoutBytes.set(record, values);
  }

  return build(schema, 0);
}

/** avsc would look any other name up in a plain object, which has a `constructor`. */
function primitive(name: string): avro.Type {
  if (name === 'long') return LONG;
  if (/^(null|boolean|int|float|double|bytes|string)$/.test(name)) return make(name);
  throw new LakeError('corrupt', `${WHAT} names a type that it does not define`);
}

function make(schema: unknown): avro.Type {
  return decoded(`${WHAT} is not valid`, () =>
    avro.Type.forSchema(schema as avro.Schema, { wrapUnions: false }),
  );
}

function pairOf(values: unknown): object {
  const fields = [
    { name: 'key', type: 'string' },
    { name: 'value', type: values },
  ];
  return { type: 'record', fields };
}

function shortName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function tooLarge(how: string): LakeError {
  return new LakeError('too-large', `${WHAT} ${how}`);
}
