import avro from 'avsc';
import { LakeError } from '../lake-error.js';

/** The part of avsc's byte reader that an array needs. */
interface Tap {
  buf: Buffer;
  pos: number;
  readLong(): number;
}

export const LONG = avro.types.LongType.__with({
  fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
  toBuffer: (value: bigint) => Buffer.from(BigInt64Array.of(value).buffer),
  fromJSON: BigInt,
  toJSON: Number,
  isValid: (value: unknown) => typeof value === 'bigint',
  compare: (a: bigint, b: bigint) => Math.sign(Number(a - b)),
});

/** avsc believes any count of items, so one damaged byte could fill the memory. */
class BoundedArray extends avro.types.ArrayType {
  _read(tap: Tap): unknown[] {
    const item = this.itemsType as unknown as { _read(tap: Tap): unknown };
    const items: unknown[] = [];
    for (let count = tap.readLong(); count !== 0; count = tap.readLong()) {
      // A negative count is followed by the block's size.
      if (count < 0) tap.readLong();
      for (let left = Math.abs(count); left > 0; left--) {
        const start = tap.pos;
        items.push(item._read(tap));
        if (tap.pos > start && tap.pos + left <= tap.buf.length) continue;
        throw new LakeError('corrupt', 'an array in it has more items than bytes');
      }
    }
    return items;
  }
}

export function arrayOf(items: avro.Type): avro.Type {
  return new BoundedArray({ type: 'array', items } as unknown as avro.Schema, {});
}
