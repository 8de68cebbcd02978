import { typeName, type ColumnType, type Field, type Value } from '../column-type.js';
import { LakeError } from '../lake-error.js';
import type { AddFile } from './actions.js';
import { Moment } from './moment.js';
import { floatOf, integerOf, unscaledOf } from './number-text.js';
import { physicalName, type DeltaSchema } from './schema.js';

export interface Partition {
  /** A column whose value is in doubt is left out. */
  constants: Map<string, Value | null>;
  obstacle: string | null;
}

/** Why the text of a partition value does not settle the value. */
class Doubt {
  constructor(readonly reason: string) {}
}

/** Delta's names are the same in any letter case. The very spelling wins, and then the first. */
class Caseless<T> {
  private readonly exact: Map<string, T>;
  private readonly folded: Map<string, T>;

  constructor(entries: readonly [string, T][]) {
    this.exact = new Map(entries);
    this.folded = new Map(entries.toReversed().map(([key, value]) => [key.toLowerCase(), value]));
  }

  get(name: string): T | undefined {
    return this.exact.get(name) ?? this.folded.get(name.toLowerCase());
  }
}

export function partitionFields(schema: DeltaSchema, names: readonly string[]): Field[] {
  const fields = new Caseless(schema.fields.map((field) => [field.name, field]));
  const found = names.map((name) => {
    const field = fields.get(name);
    if (field) return field;
    throw new LakeError(
      'corrupt',
      `The Delta table's partition column ${name} is not in its schema`,
    );
  });
  return [...new Set(found)];
}

export function partitionOf(
  add: AddFile,
  fields: readonly Field[],
  schema: DeltaSchema,
): Partition {
  const entries = Object.entries(add.partitionValues ?? {});
  const texts = new Caseless(entries.map(([key, text]) => [key, { text }]));
  const stated = fields.map((field) => texts.get(physicalName(field)));
  // Some writers leave out a NULL. Beside a key of no column, though, the value may be misfiled.
  const hasStray = new Set(stated.filter(Boolean)).size < entries.length;
  const partition: Partition = { constants: new Map(), obstacle: null };
  for (const [index, field] of fields.entries()) {
    const entry = stated[index];
    const value =
      !entry && hasStray
        ? new Doubt('is missing')
        : valueOf(entry?.text, field.type, schema.onceFloat.has(field));
    if (value instanceof Doubt) {
      partition.obstacle ??= `A value of the partition column ${field.name} ${value.reason}`;
    } else {
      partition.constants.set(field.name, value);
    }
  }
  return partition;
}

/** By the protocol's "Partition Value Serialization", in which an empty string is NULL. */
function valueOf(
  text: string | null | undefined,
  type: ColumnType,
  onceFloat: boolean,
): Value | null | Doubt {
  if (!text) return null;
  if (text === '__HIVE_DEFAULT_PARTITION__') {
    return new Doubt("is Hive's name for NULL, which only some Delta readers take as NULL");
  }
  if (type.kind === 'timestamp' && type.zoned && Moment.parse(text)?.offset === null) {
    return new Doubt('is in the time zone of its writer, which the Delta log does not record');
  }
  if (type.kind === 'binary' && /\\u|\P{ASCII}/u.test(text)) {
    return new Doubt('has bytes that Delta writers encode in different ways');
  }
  if (type.kind === 'float' && onceFloat && !Object.is(floatOf(text, 32), floatOf(text, 64))) {
    return new Doubt('may have been written as a float or as a double, which differ');
  }
  return parse(text, type) ?? new Doubt(`cannot be read as ${typeName(type)}`);
}

function parse(text: string, type: ColumnType): Value | undefined {
  switch (type.kind) {
    case 'string':
      return /\p{Surrogate}/u.test(text) ? undefined : text;
    case 'binary':
      return new TextEncoder().encode(text);
    case 'boolean':
      return /^(?:true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined;
    case 'integer':
      return integerOf(text, type.bits);
    case 'float':
      return floatOf(text, type.bits);
    case 'decimal': {
      const value = unscaledOf(text, type.scale);
      const limit = 10n ** BigInt(type.precision);
      return value !== undefined && value < limit && value > -limit ? value : undefined;
    }
    case 'date':
      return Moment.parse(text)?.days();
    case 'timestamp': {
      const nanos = Moment.parse(text)?.timestamp(type.zoned);
      return nanos !== undefined && nanos % 1000n === 0n ? nanos : undefined;
    }
    default:
      return undefined;
  }
}
