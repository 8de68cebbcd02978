import { brotliDecompressSync, inflateRawSync, unzipSync } from 'node:zlib';
import { compressors } from 'hyparquet-compressors';
import { decoded, LakeError } from '../lake-error.js';
import { unpackZstd } from './zstd.js';

export type Codec = 'brotli' | 'deflate' | 'gzip' | 'snappy' | 'zstd';

/** Null if the data unpacks to more than `room` bytes. */
type Unpacker = (data: Uint8Array, room: number) => Uint8Array | null;

const UNPACKERS: Record<Codec, Unpacker> = {
  brotli: byZlib(brotliDecompressSync),
  deflate: byZlib(inflateRawSync),
  gzip: byZlib(unzipSync),
  snappy: unpackSnappy,
  zstd: unpackZstd,
};

/** Never allocates much more than `room` bytes, whatever the data states of itself. */
export function unpack(codec: Codec, data: Uint8Array, room: number): Uint8Array {
  const damage = `its ${codec} data is damaged or cut short`;
  const plain = decoded(damage, () => UNPACKERS[codec](data, room));
  if (plain && plain.length <= room) return plain;
  throw new LakeError('too-large', 'it unpacks to more than the limit');
}

function byZlib(inflate: typeof unzipSync): Unpacker {
  return (data, room) => {
    try {
      return inflate(data, { maxOutputLength: Math.max(room, 1) });
    } catch (fault) {
      if ((fault as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return null;
      throw fault;
    }
  };
}

/** A snappy block starts with its unpacked length, seven bits to the byte. */
function unpackSnappy(data: Uint8Array, room: number): Uint8Array | null {
  const digits = data.subarray(0, data.subarray(0, 5).findIndex((byte) => byte < 0x80) + 1);
  if (digits.length === 0) throw new Error('No length');
  const length = digits.reduceRight((sum, byte) => sum * 0x80 + (byte & 0x7f), 0);
  return length > room ? null : (compressors.SNAPPY?.(data, length) ?? null);
}
