import { crc32 } from 'node:zlib';
import { mutateBytes, overwriteBytes, spliced, type Mutation } from './bytes.js';

const MAGIC = Buffer.from('d1d33964', 'hex');

/** Delta and Iceberg both put a bitmap between its length and its checksum. */
export function framed(bitmap: Buffer): Buffer {
  const frame = Buffer.concat([Buffer.alloc(4), bitmap, Buffer.alloc(4)]);
  frame.writeUInt32BE(bitmap.length);
  frame.writeUInt32BE(crc32(bitmap), frame.length - 4);
  return frame;
}

/** Mostly changes the bitmap and repairs its checksum. */
export const mutateVector: Mutation = (bytes, dice) => {
  const start = bytes.indexOf(MAGIC);
  if (start < 4 || dice.oneIn(5)) return mutateBytes(bytes, dice);
  const end = start + bytes.readUInt32BE(start - 4);
  const bitmap = Buffer.concat([MAGIC, overwriteBytes(bytes.subarray(start + 4, end), dice)]);
  return spliced(bytes, start - 4, end + 4, framed(bitmap));
};
