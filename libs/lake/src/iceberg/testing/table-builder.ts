import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { stringify } from 'lossless-json';
import { onTestFinished } from 'vitest';
import { writeParquet } from '../../parquet/testing/query-file.js';
import { avroBytes, record } from './avro-writer.js';

export const RECORDED = 's3a://lake/orders';

const maybe = (type) => ['null', type];
const byColumn = (value) => maybe({ type: 'array', items: record({ key: 'int', value }) });
const pairs = (values, convert) =>
  Object.entries(values ?? {}).map(([id, value]) => ({ key: Number(id), value: convert(value) }));

export const int = (value) => Buffer.from(Int32Array.of(value).buffer);
export const long = (value) => Buffer.from(BigInt64Array.of(BigInt(value)).buffer);
export const float = (value) => Buffer.from(Float32Array.of(value).buffer);

/** Fields from `{ name: type }`, numbered from `first`. */
export const fieldsOf = (types, first = 1) =>
  Object.entries(types).map(([name, type], at) => ({ id: first + at, name, type }));

export const identity = (...sourceIds) =>
  sourceIds.map((id, at) => ({ 'field-id': 1000 + at, 'source-id': id, transform: 'identity' }));

/** Writes a table by hand, in a folder other than the one that its metadata records. */
export class TableBuilder {
  readonly root = mkdtempSync(join(tmpdir(), 'iceberg-'));
  /** The last is the current one. */
  readonly schemas;
  private readonly manifests = [];
  private readonly snapshots = [];

  constructor(
    types = { id: 'long', name: 'string' },
    readonly specs = [[]],
  ) {
    this.schemas = [Array.isArray(types) ? types : fieldsOf(types)];
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true }));
  }

  put(name, content) {
    mkdirSync(dirname(join(this.root, name)), { recursive: true });
    writeFileSync(join(this.root, name), content);
  }

  /** A Parquet file of a query's rows. `ids` is DuckDB's FIELD_IDS. */
  async parquet(name, query, ids = 'id: 1, name: 2') {
    this.put(name, '');
    const path = join(this.root, name);
    const options = `ROW_GROUP_SIZE 2048${ids ? `, FIELD_IDS {${ids}}` : ''}`;
    const rows = await writeParquet(path, query, options);
    return { name, rows, bytes: statSync(path).size };
  }

  async equality(name, query, ids, equalityIds) {
    return { ...(await this.parquet(name, query, ids)), content: 2, equalityIds };
  }

  /** From pairs of a data file's name and a position. */
  async positions(name, deletes) {
    const rows = deletes.map(([file, at]) => `('${RECORDED}/${file}', ${at}::BIGINT)`);
    const query = `FROM (VALUES ${rows}) t(file_path, pos)`;
    const file = await this.parquet(name, query, 'file_path: 2147483546, pos: 2147483545');
    return { ...file, content: 1 };
  }

  vector(name, dataFile, positions) {
    const words = [
      0xd3d1,
      0x6439,
      1,
      0,
      0,
      0,
      0,
      0,
      12346,
      0,
      1,
      0,
      0,
      positions.length - 1,
      16,
      0,
    ];
    const body = Buffer.from(Uint16Array.of(...words, ...positions).buffer);
    const blob = Buffer.concat([int(body.length).reverse(), body, int(crc32(body)).reverse()]);
    this.put(name, Buffer.concat([Buffer.from('PFA1'), blob]));
    const place = { referenced: `${RECORDED}/${dataFile}`, offset: 4n, size: BigInt(blob.length) };
    return { name, rows: positions.length, content: 1, format: 'PUFFIN', ...place };
  }

  /** A snapshot that adds these files, with a manifest for each. A partition is `[type, value]`s. */
  commit(...files) {
    const sequence = BigInt(this.snapshots.length + 1);
    const id = 2n ** 62n + sequence;
    for (const file of files) {
      const name = `metadata/m${this.manifests.length}.avro`;
      this.put(name, manifestOf(file));
      this.manifests.push({
        manifest_path: `${RECORDED}/${name}`,
        partition_spec_id: file.spec ?? 0,
        content: file.content ? 1 : 0,
        sequence_number: sequence,
        added_snapshot_id: id,
        added_files_count: file.status === 2 ? 0 : 1,
        existing_files_count: 0,
      });
    }
    this.put(`metadata/list${sequence}.avro`, avroBytes(LISTED, this.manifests));
    const live = this.manifests.filter((each) => each.added_files_count && !each.content);
    this.snapshots.push({
      'snapshot-id': id,
      'timestamp-ms': 1000 + Number(sequence),
      'schema-id': this.schemas.length - 1,
      'manifest-list': `${RECORDED}/metadata/list${sequence}.avro`,
      summary: { 'total-data-files': String(live.length) },
    });
    return this;
  }

  json(changes = {}) {
    return stringify({
      'format-version': 2,
      'table-uuid': 'first',
      location: RECORDED,
      'last-updated-ms': 2000,
      schemas: this.schemas.map((fields, at) => ({ 'schema-id': at, fields })),
      'current-schema-id': this.schemas.length - 1,
      'partition-specs': this.specs.map((fields, at) => ({ 'spec-id': at, fields })),
      'current-snapshot-id': this.snapshots.at(-1)?.['snapshot-id'] ?? -1,
      snapshots: this.snapshots,
      ...changes,
    });
  }

  /** Writes a metadata file, and gives the table's root. */
  save(changes = {}, stem = 'v1') {
    this.put(`metadata/${stem}.metadata.json`, this.json(changes));
    return this.root;
  }
}

const LISTED = record({
  manifest_path: 'string',
  partition_spec_id: 'int',
  content: 'int',
  sequence_number: 'long',
  added_snapshot_id: 'long',
  added_files_count: 'int',
  existing_files_count: 'int',
});

function manifestOf(file) {
  const partition = file.partition ?? [];
  const columns = {
    content: ['int', file.content ?? 0],
    file_path: ['string', file.path ?? `${RECORDED}/${file.name}`],
    file_format: ['string', file.format ?? 'PARQUET'],
    partition: [
      { type: 'record', fields: partition.map(([type]) => ({ name: 'é 1', type: maybe(type) })) },
      Object.fromEntries(partition.map(([, value], at) => [`_${1000 + at}`, value])),
    ],
    record_count: ['long', BigInt(file.rows ?? 10)],
    file_size_in_bytes: ['long', BigInt(file.bytes ?? 100)],
    value_counts: [byColumn('long'), pairs(file.values, BigInt)],
    null_value_counts: [byColumn('long'), pairs(file.nulls, BigInt)],
    lower_bounds: [byColumn('bytes'), pairs(file.lower, Buffer.from)],
    upper_bounds: [byColumn('bytes'), pairs(file.upper, Buffer.from)],
    key_metadata: [maybe('bytes'), file.key ?? null],
    equality_ids: [maybe({ type: 'array', items: 'int' }), file.equalityIds ?? null],
    referenced_data_file: [maybe('string'), file.referenced ?? null],
    content_offset: [maybe('long'), file.offset ?? null],
    content_size_in_bytes: [maybe('long'), file.size ?? null],
  };
  const part = (at) => Object.fromEntries(Object.entries(columns).map(([k, v]) => [k, v[at]]));
  return avroBytes(
    record({ status: 'int', sequence_number: maybe('long'), data_file: record(part(0)) }),
    [{ status: file.status ?? 1, sequence_number: file.sequence ?? null, data_file: part(1) }],
  );
}
