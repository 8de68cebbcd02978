import { z } from 'zod';
import type { ColumnType, Field } from '../column-type.js';
import { LakeError } from '../lake-error.js';
import { shaped } from './shaped.js';
import { fromJson } from './values.js';

const PRIMITIVES = new Map<string, ColumnType>([
  ['boolean', { kind: 'boolean' }],
  ['int', { kind: 'integer', bits: 32, signed: true }],
  ['long', { kind: 'integer', bits: 64, signed: true }],
  ['float', { kind: 'float', bits: 32 }],
  ['double', { kind: 'float', bits: 64 }],
  ['date', { kind: 'date' }],
  ['time', { kind: 'time', unit: 'us' }],
  ['timestamp', { kind: 'timestamp', unit: 'us', zoned: false }],
  ['timestamptz', { kind: 'timestamp', unit: 'us', zoned: true }],
  ['timestamp_ns', { kind: 'timestamp', unit: 'ns', zoned: false }],
  ['timestamptz_ns', { kind: 'timestamp', unit: 'ns', zoned: true }],
  ['string', { kind: 'string' }],
  ['uuid', { kind: 'uuid' }],
  ['binary', { kind: 'binary' }],
]);

const WHAT = "The table's schema";
const structFields = z.array(
  z.object({
    id: z.int(),
    name: z.string(),
    type: z.unknown(),
    'initial-default': z.unknown().optional(),
  }),
);
const nestedType = z.looseObject({ type: z.string() });
const listType = z.object({ 'element-id': z.int(), element: z.unknown() });
const mapType = z.object({
  'key-id': z.int(),
  key: z.unknown(),
  'value-id': z.int(),
  value: z.unknown(),
});

export interface Schema {
  fields: Field[];
  /** Each primitive outside lists and maps by its id, as the fields from its column down to it. */
  leaves: Map<number, Field[]>;
  /** Why older files' rows cannot be told, if they cannot. */
  obstacle: string | null;
}

/** `names` is the table's name mapping, if it has one. */
export function schemaOf(
  json: unknown,
  names: ReadonlyMap<number, string[]> | null,
  deepest: number,
): Schema {
  const ids = new Set<number>();
  let obstacle: string | null = null;

  const field = (id: number, name: string, type: unknown, depth: number): Field => {
    if (ids.has(id)) throw new LakeError('corrupt', `${WHAT} has two fields with the id ${id}`);
    ids.add(id);
    return { name, id, type: typeOf(type, depth) };
  };

  const fieldsOf = (fields: unknown, depth: number): Field[] => {
    const parsed = shaped(structFields, fields, WHAT);
    if (new Set(parsed.map(({ name }) => name)).size < parsed.length) {
      throw new LakeError('corrupt', `${WHAT} has two fields of the same name`);
    }
    return parsed.map(({ id, name, type, 'initial-default': initial = null }) => {
      const made = field(id, name, type, depth);
      if (names) made.storedNames = names.get(id) ?? [];
      if (initial === null) return made;
      const value = fromJson(initial, made.type);
      if (value !== undefined) return { ...made, initial: value };
      obstacle ??= `The initial default of ${name} is nested, or not of its type`;
      return made;
    });
  };

  const typeOf = (type: unknown, depth: number): ColumnType => {
    if (typeof type === 'string') return primitive(type.toLowerCase());
    if (depth >= deepest) {
      throw new LakeError('too-large', `${WHAT} is nested more than ${deepest} levels deep`);
    }
    const nested = shaped(nestedType, type, WHAT);
    if (nested.type === 'struct') {
      return { kind: 'struct', fields: fieldsOf(nested.fields, depth + 1) };
    }
    if (nested.type === 'list') {
      const list = shaped(listType, nested, WHAT);
      const element = field(list['element-id'], '_element', list.element, depth + 1);
      return { kind: 'list', element };
    }
    if (nested.type !== 'map') return { kind: 'unsupported', name: nested.type };
    const map = shaped(mapType, nested, WHAT);
    return {
      kind: 'map',
      key: field(map['key-id'], 'key', map.key, depth + 1),
      value: field(map['value-id'], 'value', map.value, depth + 1),
    };
  };

  const fields = fieldsOf(json, 0);
  return { fields, leaves: new Map(leavesUnder(fields, [])), obstacle };
}

function primitive(name: string): ColumnType {
  const decimal = /^decimal\(\s*(\d\d?)\s*,\s*(\d\d?)\s*\)$/.exec(name);
  if (decimal) return { kind: 'decimal', precision: Number(decimal[1]), scale: Number(decimal[2]) };
  if (/^fixed\[\s*\d+\s*\]$/.test(name)) return { kind: 'binary' };
  return PRIMITIVES.get(name) ?? { kind: 'unsupported', name };
}

function leavesUnder(fields: readonly Field[], above: Field[]): [number, Field[]][] {
  return fields.flatMap((field): [number, Field[]][] => {
    const { id, type } = field;
    if (type.kind === 'struct') return leavesUnder(type.fields, [...above, field]);
    if (id === undefined || ['list', 'map', 'unsupported'].includes(type.kind)) return [];
    return [[id, [...above, field]]];
  });
}
