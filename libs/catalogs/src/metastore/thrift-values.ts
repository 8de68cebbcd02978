import thrift, { type TProtocol } from 'thrift';

const { Type } = thrift.Thrift;
const DEEPEST = 32;

/** A struct as Thrift's JSON protocol has it, and the Metastore's events too: `{"1": {"str": "orders"}}`. */
export type Struct = Record<number, Record<string, unknown> | undefined>;

/** What the requests need of Thrift's types. An array is a list, and an object a struct by field number. */
export type Argument =
  string | number | readonly string[] | readonly number[] | { [field: number]: Argument };

const TAGS: Readonly<Record<number, string>> = {
  [Type.I32]: 'i32',
  [Type.STRING]: 'str',
  [Type.STRUCT]: 'rec',
  [Type.MAP]: 'map',
  [Type.LIST]: 'lst',
};

/** It needs no generated code, and so reads the tables of any Hive. Numbers other than i32 are passed over. */
export function readStruct(input: TProtocol, depth = 0): Struct {
  const struct: Struct = {};
  for (
    let field = input.readFieldBegin();
    field.ftype !== Type.STOP;
    field = input.readFieldBegin()
  ) {
    struct[field.fid] = {
      [TAGS[field.ftype] ?? 'other']: readValue(input, field.ftype, depth + 1),
    };
  }
  return struct;
}

function readValue(input: TProtocol, type: thrift.Thrift.Type, depth: number): unknown {
  if (depth > DEEPEST) throw new RangeError('A value is nested too deeply');
  if (type === Type.I32) return input.readI32();
  if (type === Type.STRING) return input.readString();
  if (type === Type.STRUCT) return readStruct(input, depth);
  if (type === Type.LIST) {
    const { etype, size } = input.readListBegin();
    const list: unknown[] = [TAGS[etype], size];
    for (let left = size; left > 0; left--) list.push(readValue(input, etype, depth + 1));
    return list;
  }
  if (type === Type.MAP) {
    const { ktype, vtype, size } = input.readMapBegin();
    const entries: [unknown, unknown][] = [];
    for (let left = size; left > 0; left--) {
      entries.push([readValue(input, ktype, depth + 1), readValue(input, vtype, depth + 1)]);
    }
    return [TAGS[ktype], TAGS[vtype], size, Object.fromEntries(entries)];
  }
  input.skip(type);
  return null;
}

export function writeValue(output: TProtocol, value: Argument): void {
  if (typeof value === 'string') output.writeString(value);
  else if (typeof value === 'number') output.writeI32(value);
  else if (isList(value)) {
    output.writeListBegin(typeOf(value[0] ?? ''), value.length);
    for (const item of value) writeValue(output, item);
  } else {
    for (const [field, member] of Object.entries(value)) {
      output.writeFieldBegin('', typeOf(member), Number(field));
      writeValue(output, member);
    }
    output.writeFieldStop();
  }
}

function typeOf(value: Argument): thrift.Thrift.Type {
  if (typeof value === 'string') return Type.STRING;
  if (typeof value === 'number') return Type.I32;
  return isList(value) ? Type.LIST : Type.STRUCT;
}

function isList(value: Argument): value is readonly string[] | readonly number[] {
  return Array.isArray(value);
}
