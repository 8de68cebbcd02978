import {
  parquetMetadata,
  type AsyncBuffer,
  type FileMetaData,
  type SchemaElement,
} from 'hyparquet';
import { z } from 'zod';
import { LakeError } from '../lake-error.js';
import { isS3 } from '../location.js';
import type { Storage, Work } from '../storage/storage.js';
import { holdsStruct } from './thrift-extent.js';

const MAX_FOOTER_BYTES = 64 * 2 ** 20;
const MAX_NESTING = 100;
/** The footer's length, and the magic number. */
const TRAILER_BYTES = 8;
/** A request to S3 costs more than these bytes, which hold most footers. */
const S3_TAIL_BYTES = 32 * 2 ** 10;

const whole = z.int().optional();
const flag = z.boolean().optional();
/** What hyparquet passes on from a schema's element as it finds it. */
const statedElement = z.object({
  name: z.string(),
  num_children: z.int().min(0).optional(),
  type_length: whole,
  precision: whole,
  scale: whole,
  field_id: whole,
  logical_type: z
    .object({
      precision: whole,
      scale: whole,
      bitWidth: whole,
      isSigned: flag,
      isAdjustedToUTC: flag,
    })
    .optional(),
});

export interface ParquetFile {
  location: string;
  buffer: AsyncBuffer;
  metadata: FileMetaData;
  /** The metadata as stored, and its trailer. */
  footer: Uint8Array;
}

/** Reads a file's footer. What is read through `buffer` later is counted to the same work. */
export async function openParquet(
  storage: Storage,
  { location, bytes }: { location: string; bytes: number },
  work: Work,
): Promise<ParquetFile> {
  async function read(start: number, end: number): Promise<Uint8Array> {
    const part = await storage.read(location, work, { start, end });
    if (part.length === end - start) return part;
    throw new LakeError('corrupt', `${location} is truncated: it has fewer bytes than recorded`);
  }
  const footer = await readFooter(location, bytes, read);
  const buffer: AsyncBuffer = {
    byteLength: bytes,
    slice: async (start, end = bytes) =>
      new Uint8Array(await read(start, Math.min(end, bytes))).buffer,
  };
  return { location, buffer, metadata: parseFooter(location, bytes, footer), footer };
}

async function readFooter(
  location: string,
  bytes: number,
  read: (start: number, end: number) => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const tailStart = Math.max(0, bytes - (isS3(location) ? S3_TAIL_BYTES : TRAILER_BYTES));
  const tail = Buffer.from(await read(tailStart, bytes));
  const magic = tail.subarray(-4).toString('latin1');
  if (magic === 'PARE') throw encrypted(location);
  if (magic !== 'PAR1' || tail.length < TRAILER_BYTES) {
    throw new LakeError('corrupt', `${location} is truncated or not Parquet: it has no footer`);
  }
  const length = tail.readUInt32LE(tail.length - TRAILER_BYTES) + TRAILER_BYTES;
  if (length > bytes) throw damaged(location);
  if (length > MAX_FOOTER_BYTES) {
    const limit = MAX_FOOTER_BYTES / 2 ** 20;
    throw new LakeError('too-large', `${location} has a footer of over ${limit} MiB`);
  }
  if (length <= tail.length) return tail.subarray(-length);
  return Buffer.concat([await read(bytes - length, tailStart), tail]);
}

function parseFooter(location: string, bytes: number, footer: Uint8Array): FileMetaData {
  if (!holdsStruct(footer.subarray(0, -TRAILER_BYTES), 0)) throw damaged(location);
  let metadata: FileMetaData;
  try {
    metadata = parquetMetadata(new Uint8Array(footer).buffer, { geoparquet: false });
  } catch {
    throw damaged(location);
  }
  let rows = 0;
  let dataBytes = 0;
  for (const group of metadata.row_groups) {
    rows += countOf(group.num_rows);
    for (const { crypto_metadata, file_path, meta_data } of group.columns) {
      if (crypto_metadata) throw encrypted(location);
      if (file_path)
        throw new LakeError('unsupported', `${location} keeps its rows in other files`);
      dataBytes += countOf(meta_data?.total_compressed_size);
    }
  }
  const addsUp = Number.isSafeInteger(rows) && rows === countOf(metadata.num_rows);
  if (!addsUp || !(dataBytes <= bytes)) throw damaged(location);
  checkSchema(location, metadata.schema);
  return metadata;
}

/** Thrift lets any field hold any type. */
function countOf(stated: unknown): number {
  return typeof stated === 'bigint' && stated >= 0 ? Number(stated) : NaN;
}

/** The schema is a tree, listed depth first. Whatever walks it may then recurse. */
function checkSchema(location: string, schema: readonly SchemaElement[]): void {
  const unlisted = [1];
  for (const element of schema) {
    const siblings = unlisted.pop();
    if (!siblings || !statedElement.safeParse(element).success) throw damaged(location);
    if (unlisted.length > MAX_NESTING) {
      throw new LakeError('too-large', `${location} nests columns over ${MAX_NESTING} deep`);
    }
    unlisted.push(siblings - 1, element.num_children ?? 0);
    while (unlisted.at(-1) === 0) unlisted.pop();
  }
  if (unlisted.length > 0) throw damaged(location);
}

export function damaged(location: string): LakeError {
  return new LakeError('corrupt', `${location} has a damaged Parquet footer`);
}

function encrypted(location: string): LakeError {
  return new LakeError('unsupported', `${location} is an encrypted Parquet file`);
}
