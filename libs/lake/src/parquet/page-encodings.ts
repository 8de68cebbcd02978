// hyparquet allocates and loops by the counts inside a page. These checks come before it does.
import type { DataReader, Encoding, ParquetType } from 'hyparquet';
import { deltaBinaryUnpack } from 'hyparquet/src/delta.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { LakeError } from '../lake-error.js';

/** Writers pad a last run, DuckDB to 256 values. */
const MOST_PADDING = 1024;
const LARGEST_DELTA_BLOCK = 2 ** 20;
export const LARGEST_PAGE = 256 * 2 ** 20;

const BITS = { BOOLEAN: 1, INT32: 32, FLOAT: 32, INT64: 64, DOUBLE: 64, INT96: 96 };

interface Physical {
  type: ParquetType;
  /** In bytes, of a `FIXED_LEN_BYTE_ARRAY`. */
  length: number;
}

export function readerOf(bytes: Uint8Array): DataReader {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

/** Checks a page's repetition or definition levels, and counts those that are the highest. */
export function checkLevels(bytes: Uint8Array, highest: number, count: number): number {
  if (highest === 0) return count;
  const width = 32 - Math.clz32(highest);
  checkRuns(bytes, width, count);
  const levels = new Uint8Array(count);
  readRleBitPackedHybrid(readerOf(bytes), width, levels, bytes.length);
  return levels.reduce((sum, level) => sum + Number(level === highest), 0);
}

export function checkValues(
  bytes: Uint8Array,
  encoding: Encoding,
  column: Physical,
  count: number,
): void {
  const isBoolean = column.type === 'BOOLEAN';
  switch (encoding) {
    case 'RLE':
    case 'RLE_DICTIONARY':
    case 'PLAIN_DICTIONARY':
      if (isBoolean !== (encoding === 'RLE')) throw damaged('an encoding of another type');
      // Booleans follow their length, and a dictionary's indexes their width.
      if (isBoolean) checkRuns(bytes.subarray(4), 1, count);
      else if (bytes[0] !== 0 || bytes.length > 1) checkRuns(bytes.subarray(1), bytes[0], count);
      return;
    case 'DELTA_BINARY_PACKED':
      if (count > 0) checkDeltaHeader(readerOf(bytes));
      return;
    case 'DELTA_LENGTH_BYTE_ARRAY':
    case 'DELTA_BYTE_ARRAY':
      if (count > 0) checkLengths(bytes, count, encoding === 'DELTA_BYTE_ARRAY');
      return;
    default:
      if (encoding !== 'ALP' && !holdsPlain(bytes, column, count)) {
        throw damaged('fewer values than it states');
      }
  }
}

function holdsPlain(bytes: Uint8Array, { type, length }: Physical, count: number): boolean {
  if (type === 'FIXED_LEN_BYTE_ARRAY') return count * Math.max(length, 1) <= bytes.length;
  if (type !== 'BYTE_ARRAY') return count * BITS[type] <= 8 * bytes.length;
  const { view } = readerOf(bytes);
  let end = 0;
  for (let left = count; left > 0; left -= 1) {
    if (end + 4 > bytes.length) return false;
    end += 4 + view.getUint32(end, true);
  }
  return end <= bytes.length;
}

function checkRuns(bytes: Uint8Array, width = 0, count: number): void {
  if (width > 32) throw damaged('values of more than 32 bits');
  const reader = readerOf(bytes);
  for (let left = count; left > 0;) {
    if (reader.offset >= bytes.length) throw damaged('fewer values than it states');
    const header = readVarInt(reader);
    const isPacked = (header & 1) === 1;
    const length = (header >>> 1) * (isPacked ? 8 : 1);
    // hyparquet takes a byte even for an empty packed run, and would go on from another place.
    if (length > left + MOST_PADDING || header === 1)
      throw damaged('a run of an impossible length');
    reader.offset += isPacked ? Math.max((length * width) / 8, 1) : Math.ceil(width / 8);
    left -= length;
  }
}

function checkDeltaHeader({ view, offset }: DataReader): void {
  const reader = { view, offset };
  const [block, miniblocks] = [readVarInt(reader), readVarInt(reader)];
  const isSane = miniblocks > 0 && block > 0 && block <= LARGEST_DELTA_BLOCK;
  if (!isSane || block % (8 * miniblocks) !== 0) throw damaged('blocks of an impossible size');
}

/** With `hasPrefixes`, each value is a prefix of the one before, and a suffix of its own. */
function checkLengths(bytes: Uint8Array, count: number, hasPrefixes: boolean): void {
  const reader = readerOf(bytes);
  const lengths = (): Int32Array => {
    checkDeltaHeader(reader);
    const unpacked = new Int32Array(count);
    deltaBinaryUnpack(reader, count, unpacked);
    return unpacked;
  };
  const [prefixes, suffixes] = [hasPrefixes ? lengths() : new Int32Array(count), lengths()];
  let [previous, total] = [0, 0];
  for (const [index, prefix] of prefixes.entries()) {
    const suffix = suffixes[index] ?? 0;
    reader.offset += suffix;
    const fits = prefix >= 0 && prefix <= previous && suffix >= 0 && reader.offset <= bytes.length;
    previous = prefix + suffix;
    total += previous;
    if (!fits || total > LARGEST_PAGE) throw damaged('a value of an impossible length');
  }
}

export function damaged(what: string): LakeError {
  return new LakeError('corrupt', `a page has ${what}`);
}
