import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';

type Thrift = boolean | number | bigint | string | Uint8Array | Thrift[] | Struct;
export interface Struct {
  [field: number]: Thrift | undefined;
}

/** Thrift's compact protocol. */
export function encode(value: Thrift): number[] {
  if (typeof value === 'boolean') return [];
  if (typeof value === 'number' || typeof value === 'bigint') {
    return varint((BigInt(value) << 1n) ^ (BigInt(value) >> 63n));
  }
  if (typeof value === 'string') return encode(Buffer.from(value));
  if (value instanceof Uint8Array) return [...varint(BigInt(value.length)), ...value];
  if (Array.isArray(value)) {
    const header = [0xf0 | typeCode(value[0] ?? {}), ...varint(BigInt(value.length))];
    return [...header, ...value.flatMap(encode)];
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return [
    ...fields.flatMap(([id, field]) => [typeCode(field), ...encode(+id), ...encode(field)]),
    0,
  ];
}

function typeCode(value: Thrift): number {
  if (typeof value === 'boolean') return value ? 1 : 2;
  if (typeof value === 'number') return 5;
  if (typeof value === 'bigint') return 6;
  if (typeof value === 'string' || value instanceof Uint8Array) return 8;
  return Array.isArray(value) ? 9 : 12;
}

function varint(value: bigint): number[] {
  return value < 128n ? [Number(value)] : [Number(value & 127n) | 128, ...varint(value >> 7n)];
}

/** The struct at `start`, in the form that `encode` takes, and where it ends. */
export function decode(bytes: Uint8Array, start: number): { struct: Struct; end: number } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const reader = { view, offset: start };
  return { struct: byNumber(deserializeTCompactProtocol(reader)) as Struct, end: reader.offset };
}

function byNumber(value: Thrift): Thrift {
  if (Array.isArray(value)) return value.map(byNumber);
  if (typeof value !== 'object' || value instanceof Uint8Array) return value;
  const fields = Object.entries(value);
  return Object.fromEntries(fields.map(([name, field]) => [name.slice(6), byNumber(field)]));
}
