import { brotliCompressSync, deflateRawSync, gzipSync } from 'node:zlib';
import { compressSync } from 'snappy';
import { describe, expect, it } from 'vitest';
import { unpack } from './unpack.js';

const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const text = (bytes: Uint8Array) => Buffer.from(bytes).toString();

const PLAIN = 'a'.repeat(100);
const ZSTD = '28b52ffd';
/** A frame's last block, which repeats one letter. */
const HUNDRED_AS = '230300 61';

describe('packed data', () => {
  it.each([
    ['brotli', brotliCompressSync(PLAIN)],
    ['deflate', deflateRawSync(PLAIN)],
    ['gzip', gzipSync(PLAIN)],
    ['snappy', compressSync(PLAIN)],
    ['zstd', hex(`${ZSTD} 20 64 ${HUNDRED_AS}`)],
    ['zstd', hex(`${ZSTD} 00 58 ${HUNDRED_AS}`)],
  ] as const)('is unpacked from %s if it is whole, and has room', (codec, data) => {
    expect(text(unpack(codec, data, 100))).toBe(PLAIN);
    expect(() => unpack(codec, data, 99)).toThrow('more than the limit');
    expect(() => unpack(codec, data.subarray(0, -2), 100)).toThrow(`${codec} data is damaged`);
  });

  it('may be several zstd frames, some of which are to be skipped', () => {
    const frame = `${ZSTD} 24 64 ${HUNDRED_AS} 00000000`;
    const frames = hex(`${frame} 502a4d18 01000000 ff ${frame}`);
    expect(text(unpack('zstd', frames, 200))).toBe(PLAIN + PLAIN);
  });

  it('takes no more memory than its content, whatever window a zstd frame asks for', () => {
    const before = process.memoryUsage().arrayBuffers;
    expect(text(unpack('zstd', hex(`${ZSTD} 00 a0 ${HUNDRED_AS}`), 2 ** 27))).toBe(PLAIN);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
  });

  it.each([
    ['zstd', `${ZSTD} a0 00000070 ${HUNDRED_AS}`],
    ['snappy', '0a fc faffffff 0000'],
  ] as const)('is damaged if %s states an impossible length', (codec, data) => {
    expect(() => unpack(codec, hex(data), 2 ** 31)).toThrow('is damaged');
  });
});
