import { identifier } from './spark-sql.js';

/** A type as Spark writes it in JSON. */
export type ColumnType =
  | string
  | Struct
  | { type: 'array'; elementType: ColumnType }
  | { type: 'map'; keyType: ColumnType; valueType: ColumnType };

export interface Struct {
  type: 'struct';
  fields: Field[];
}

export interface Field {
  name: string;
  type: ColumnType;
}

/** A column or a nested field that the table lacks. */
export interface Addition {
  path: string[];
  type: ColumnType;
}

/** Below this, a value is kept as JSON text. */
const DEEPEST = 12;
const NUMBER = /^(long|double|decimal)/;

export function sqlOf(type: ColumnType): string {
  if (typeof type === 'string') return type;
  if (type.type === 'array') return `array<${sqlOf(type.elementType)}>`;
  if (type.type === 'map') return `map<${sqlOf(type.keyType)}, ${sqlOf(type.valueType)}>`;
  const fields = type.fields.map((field) => `${identifier(field.name)}: ${sqlOf(field.type)}`);
  return `struct<${fields.join(', ')}>`;
}

export function sizeOf(type: ColumnType): number {
  if (typeof type === 'string') return 1;
  if (type.type === 'struct')
    return type.fields.reduce((sum, field) => sum + sizeOf(field.type), 0);
  return sizeOf(type.type === 'array' ? type.elementType : type.valueType);
}

/** Makes one field of those whose names differ only in case, which no engine tells apart. */
export function folded(fields: readonly Field[], depth = 0): Field[] {
  const byName = new Map<string, Field>();
  for (const { name, type } of fields) {
    const key = name.toLowerCase();
    const other = byName.get(key);
    // The last spelling in order is the one with the fewest early capitals.
    const spelling = other && other.name > name ? other.name : name;
    byName.set(key, { name: spelling, type: unite(other?.type ?? type, type, depth) });
  }
  return [...byName.values()];
}

function unite(a: ColumnType, b: ColumnType, depth: number): ColumnType {
  if (typeof a === 'string' && typeof b === 'string') {
    if (a === b) return a;
    return NUMBER.test(a) && NUMBER.test(b) ? 'double' : 'string';
  }
  if (typeof a === 'string' || typeof b === 'string' || depth >= DEEPEST) return 'string';
  if (a.type === 'array' && b.type === 'array') {
    return { type: 'array', elementType: unite(a.elementType, b.elementType, depth + 1) };
  }
  if (a.type !== 'struct' || b.type !== 'struct') return 'string';
  const fields = a === b ? a.fields : [...a.fields, ...b.fields];
  // A field needs a name, so an object that has a nameless one stays whole.
  if (fields.some(({ name }) => name === '')) return 'string';
  return { type: 'struct', fields: folded(fields, depth + 1) };
}

/** The established fields, whose types never change, and after them those that are new. */
export function widened(
  established: readonly Field[],
  seen: readonly Field[],
  add: (addition: Addition) => void,
  path: readonly string[] = [],
): Field[] {
  const unknown = new Map(seen.map((field) => [field.name.toLowerCase(), field]));
  const known = established.map(({ name, type }) => {
    const like = unknown.get(name.toLowerCase());
    unknown.delete(name.toLowerCase());
    return { name, type: like ? widenedType(type, like.type, add, [...path, name]) : type };
  });
  for (const { name, type } of unknown.values()) add({ path: [...path, name], type });
  return [...known, ...unknown.values()];
}

function widenedType(
  type: ColumnType,
  seen: ColumnType,
  add: (addition: Addition) => void,
  path: readonly string[],
): ColumnType {
  if (typeof type === 'string' || typeof seen === 'string') return type;
  if (type.type === 'struct' && seen.type === 'struct') {
    return { type: 'struct', fields: widened(type.fields, seen.fields, add, path) };
  }
  if (type.type !== 'array' || seen.type !== 'array') return type;
  const elementType = widenedType(type.elementType, seen.elementType, add, [...path, 'element']);
  return { type: 'array', elementType };
}
