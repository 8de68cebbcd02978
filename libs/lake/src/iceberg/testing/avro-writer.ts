import { crc32, deflateRawSync } from 'node:zlib';
import { compressSync } from 'snappy';
import { avroType } from '../avro-type.js';

const SYNC = Buffer.alloc(16, 7);
const LONG = avroType('long');
const META = avroType({ type: 'map', values: 'string' });

export const AVRO_CODECS: Record<string, (data: Buffer) => Buffer> = {
  null: (data) => data,
  deflate: deflateRawSync,
  snappy(data) {
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32BE(crc32(data));
    return Buffer.concat([compressSync(data), checksum]);
  },
  /** One block, stored as it is, in a frame with a window of 2 MiB. */
  zstandard(data) {
    const header = Buffer.from('28b52ffd0058000000', 'hex');
    header.writeUIntLE((data.length << 3) | 1, 6, 3);
    return Buffer.concat([header, data]);
  },
};

/** An Avro container with one block for each record. */
export function avroBytes(schema, records, meta = {}) {
  const type = avroType(schema);
  const pack = AVRO_CODECS[meta['avro.codec']] ?? ((data) => data);
  const blocks = records.map((record) => ({ count: 1, data: pack(type.toBuffer(record)) }));
  return avroContainer({ 'avro.schema': JSON.stringify(schema), ...meta }, blocks);
}

export function avroContainer(meta: object, blocks: { count: number; data: Buffer }[]) {
  const header = META.toBuffer(Object.entries(meta).map(([key, value]) => ({ key, value })));
  const long = (value: number) => LONG.toBuffer(BigInt(value));
  const body = blocks.flatMap(({ count, data }) => [long(count), long(data.length), data, SYNC]);
  return Buffer.concat([Buffer.from('Obj\x01'), header, SYNC, ...body]);
}

export const record = (fields) => ({
  type: 'record',
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});
