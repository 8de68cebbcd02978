// Files that are all footer, to state what old or faulty writers state and no library will write.

import { encode, type Struct } from './thrift-writer.js';

export const PHYSICAL = { INT32: 1, INT64: 2, DOUBLE: 5, BYTE_ARRAY: 6, FIXED: 7 };
export const CONVERTED = { UTF8: 0, MAP: 1, MAP_KEY_VALUE: 2, LIST: 3, DECIMAL: 5, UINT_32: 13 };

export interface Column {
  name: string;
  type?: number;
  converted?: number;
  repetition?: 'required' | 'optional' | 'repeated';
  length?: number;
  precision?: number;
  children?: Column[];
  statistics?: {
    oldMin?: Uint8Array | string;
    oldMax?: Uint8Array | string;
    min?: Uint8Array | string;
    max?: Uint8Array | string;
    minExact?: boolean;
    maxExact?: boolean;
    nulls?: number;
  };
  encrypted?: boolean;
}

export const int32 = (value: number) => new Uint8Array(Int32Array.of(value).buffer);
export const double = (value: number) => new Uint8Array(Float64Array.of(value).buffer);

/** A file of 32-bit integer columns. */
export const fileOf = (...names: string[]) => footerFile(names.map((name) => ({ name })));

export function footerFile(columns: Column[], { rows = 3, ordered = true, writer = 'test' } = {}) {
  const flatten = (at: Column): Column[] => [at, ...(at.children ?? []).flatMap(flatten)];
  const all = flatten({ name: 'schema', children: columns });
  const leaves = all.filter(({ children }) => !children);
  const footer = encode({
    1: 1,
    2: all.map(schemaElement),
    3: BigInt(rows),
    4: [{ 1: leaves.map(columnChunk), 2: 0n, 3: BigInt(rows) }],
    6: writer,
    7: ordered ? leaves.map(() => ({ 1: {} })) : undefined,
  });
  const magic = Buffer.from('PAR1');
  return Buffer.concat([magic, Buffer.from(footer), int32(footer.length), magic]);
}

function schemaElement(column: Column): Struct {
  return {
    1: column.children ? undefined : (column.type ?? PHYSICAL.INT32),
    2: column.length,
    3: ['required', 'optional', 'repeated'].indexOf(column.repetition ?? 'optional'),
    4: column.name,
    5: column.children?.length,
    6: column.converted,
    8: column.precision,
  };
}

function columnChunk({
  name,
  type = PHYSICAL.INT32,
  statistics: stated,
  encrypted,
}: Column): Struct {
  const statistics = stated && {
    1: stated.oldMax,
    2: stated.oldMin,
    3: stated.nulls === undefined ? undefined : BigInt(stated.nulls),
    5: stated.max,
    6: stated.min,
    7: stated.maxExact,
    8: stated.minExact,
  };
  return {
    2: 0n,
    3: { 1: type, 3: [name], 4: 0, 5: 0n, 6: 0n, 7: 0n, 9: 4n, 12: statistics },
    8: encrypted ? { 1: {} } : undefined,
  };
}
