import { crc32 } from 'node:zlib';
import type avro from 'avsc';
import { unpack } from '../codecs/unpack.js';
import { decoded, LakeError } from '../lake-error.js';
import { avroType } from './avro-type.js';
import { bufferOf } from './source.js';

const MAGIC = Buffer.from('Obj\x01');
const SYNC = { name: 'sync', type: { type: 'fixed', size: 16 } };
const HEADER = avroType({
  type: 'record',
  fields: [{ name: 'meta', type: { type: 'map', values: 'bytes' } }, SYNC],
});
const BLOCK = avroType({
  type: 'record',
  fields: [{ name: 'count', type: 'long' }, { name: 'data', type: 'bytes' }, SYNC],
});

interface Header {
  meta: { key: string; value: Buffer }[];
  sync: Buffer;
}

interface Block {
  count: bigint;
  data: Buffer;
  sync: Buffer;
}

export interface AvroFile {
  meta: ReadonlyMap<string, string>;
  records: unknown[];
}

/**
 * Decodes an Avro container. The blocks are walked here because avsc's stream takes a file that
 * was cut short for a whole one, which would lose data files without a word.
 */
export function readAvro(bytes: Buffer, atMostBytes: number): AvroFile {
  if (!bytes.subarray(0, MAGIC.length).equals(MAGIC)) throw damaged('it is not an Avro file');
  const file = { bytes, at: MAGIC.length };
  const header = take(HEADER, file) as Header;
  const meta = new Map(header.meta.map(({ key, value }) => [key, value.toString()]));
  const type = typeOf(meta.get('avro.schema') ?? '');
  const codec = meta.get('avro.codec') ?? 'null';
  const records: unknown[] = [];
  let room = atMostBytes;
  while (file.at < bytes.length) {
    const { count, data, sync } = take(BLOCK, file) as Block;
    if (!sync.equals(header.sync)) throw damaged('a block ends with a wrong sync marker');
    const block = { bytes: bufferOf(plainOf(codec, data, room)), at: 0 };
    room -= block.bytes.length;
    if (count > block.bytes.length) throw damaged('a block has more records than bytes');
    for (let left = Number(count); left > 0; left--) records.push(take(type, block));
    if (block.at !== block.bytes.length) throw damaged('a block has bytes beyond its records');
  }
  return { meta, records };
}

function take(type: avro.Type, from: { bytes: Buffer; at: number }): unknown {
  const damage = 'a value in it does not fit its Avro schema';
  const taken = decoded(damage, () => type.decode(from.bytes, from.at));
  if (taken.offset < 0) throw damaged('it is cut short');
  from.at = taken.offset;
  return taken.value;
}

/** Making a decoder costs more than reading a small manifest, and most manifests share a few. */
const decoders = new Map<string, avro.Type>();
const MOST_DECODERS = 64;

function typeOf(schema: string): avro.Type {
  const json = (): unknown => JSON.parse(schema);
  const type = decoders.get(schema) ?? avroType(decoded('its Avro schema is not JSON', json));
  if (decoders.size >= MOST_DECODERS) decoders.clear();
  decoders.set(schema, type);
  return type;
}

function plainOf(codec: string, data: Buffer, room: number): Uint8Array {
  switch (codec) {
    case 'null':
      return data;
    case 'deflate':
      return unpack('deflate', data, room);
    case 'zstandard':
      return unpack('zstd', data, room);
    case 'snappy': {
      const plain = unpack('snappy', data.subarray(0, -4), room);
      if (crc32(plain) === data.readUInt32BE(data.length - 4)) return plain;
      throw damaged('a block fails its checksum');
    }
    default:
      throw new LakeError('unsupported', `its Avro codec ${codec.slice(0, 20)} is not supported`);
  }
}

function damaged(how: string): LakeError {
  return new LakeError('corrupt', how);
}
