import { describe, expect, it } from 'vitest';
import { encode } from './testing/thrift-writer.js';
import { holdsStruct } from './thrift-extent.js';

describe('a Thrift struct', () => {
  it('is whole only with its last byte', () => {
    const bytes = Buffer.from(encode({ 1: true, 2: [{ 1: 'text' }, { 300: -(2n ** 63n) }] }));
    const lengths = Array.from({ length: bytes.length + 1 }, (_, length) => length);
    const whole = lengths.filter((length) => holdsStruct(bytes.subarray(0, length), 0));
    expect(whole).toEqual([bytes.length]);
  });

  it.each([
    ['a list of 30 million items in no bytes', '19fc8087a70e00'],
    ['structs in structs', '1c'.repeat(5000) + '00'.repeat(5001)],
    ['a number without end', `16${'ff'.repeat(20)}0100`],
    ['a type that Parquet does not use', '1b0000'],
  ])('is not %s', (_, hex) => {
    expect(holdsStruct(Buffer.from(hex, 'hex'), 0)).toBe(false);
  });
});
