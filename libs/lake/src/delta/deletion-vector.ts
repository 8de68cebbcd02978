import { crc32 } from 'node:zlib';
import { LakeError } from '../lake-error.js';
import { normaliseLocation } from '../location.js';
import { damagedVector, readRoaring64 } from '../roaring.js';
import type { Storage, Work } from '../storage/storage.js';
import type { DeletionVector } from './actions.js';
import { locate } from './file-path.js';

const MAGIC = 1681511377;
const Z85 = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#';
const UUID_LETTERS = 20;
/** Their positions take 800 MB. */
const MOST_DELETED = 100_000_000;

/** The deleted positions in a data file that has `rows` rows, of the table at `root`. */
export async function readDeletionVector(
  vector: DeletionVector,
  rows: number,
  root: string,
  storage: Storage,
  work: Work,
): Promise<Float64Array> {
  if (vector.cardinality > MOST_DELETED) {
    throw new LakeError('too-large', 'A deletion vector removes over 100 million rows of one file');
  }
  const bitmap =
    vector.storageType === 'i'
      ? fromZ85(vector.pathOrInlineDv).subarray(0, vector.sizeInBytes)
      : await readStored(vector, root, storage, work);
  if (bitmap.length < Math.max(vector.sizeInBytes, 4)) throw damagedVector('it is cut short');
  if (bitmap.readUInt32LE(0) !== MAGIC) {
    throw new LakeError('unsupported', 'A deletion vector is not in the portable Roaring format');
  }
  const positions = readRoaring64(bitmap.subarray(4), vector.cardinality);
  if (positions.length < vector.cardinality)
    throw damagedVector('it has fewer rows than the log says');
  if ((positions.at(-1) ?? -1) >= rows)
    throw damagedVector('it lists a row that its data file lacks');
  return positions;
}

/** In a file, the bitmap lies between its size and its checksum. */
async function readStored(
  vector: DeletionVector,
  root: string,
  storage: Storage,
  work: Work,
): Promise<Buffer> {
  // The first vector follows the byte that gives the file's version.
  const start = vector.offset ?? 1;
  const end = start + 4 + vector.sizeInBytes + 4;
  const location = locationOf(vector, root);
  const file = await storage.stat(location, work);
  if (!file) throw new LakeError('missing', `The deletion vector ${location} is missing`);
  if (file.bytes < end) throw damagedVector('it is cut short');
  const entry = Buffer.from(await storage.read(location, work, { start, end }));
  if (entry.readUInt32BE(0) !== vector.sizeInBytes)
    throw damagedVector('the log gives another size');
  const bitmap = entry.subarray(4, -4);
  if (crc32(bitmap) !== entry.readUInt32BE(entry.length - 4))
    throw damagedVector('its checksum is wrong');
  return bitmap;
}

function locationOf({ storageType, pathOrInlineDv: text }: DeletionVector, root: string): string {
  if (storageType === 'p') return locate(text, root);
  if (storageType !== 'u') {
    throw new LakeError('unsupported', 'A deletion vector has an unknown storage type');
  }
  if (text.length < UUID_LETTERS) throw damagedVector('its name is cut short');
  const hex = fromZ85(text.slice(-UUID_LETTERS)).toString('hex');
  const uuid = hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return normaliseLocation(`${root}/${text.slice(0, -UUID_LETTERS)}/deletion_vector_${uuid}.bin`);
}

function fromZ85(text: string): Buffer {
  if (text.length % 5 !== 0) throw damagedVector('it is not Z85 text');
  const bytes = Buffer.alloc((text.length / 5) * 4);
  for (let word = 0; word < text.length / 5; word++) {
    const digits = Array.from(text.slice(5 * word, 5 * word + 5), (letter) => Z85.indexOf(letter));
    const value = digits.reduce((sum, digit) => sum * 85 + digit);
    if (digits.includes(-1) || value > 0xffffffff) throw damagedVector('it is not Z85 text');
    bytes.writeUInt32BE(value, 4 * word);
  }
  return bytes;
}
