import { isInteger, isSafeNumber } from 'lossless-json';
import { z } from 'zod';
import { unpack } from '../codecs/unpack.js';
import { parseExactJson } from '../exact-json.js';
import { LakeError } from '../lake-error.js';
import { FIRST_PARTITION_FIELD_ID } from './avro-type.js';
import { shaped } from './shaped.js';
import { readDecoded, type Source } from './source.js';

const NEWEST_FORMAT = 3;

const long = z.union([z.bigint(), z.int().transform(BigInt)]);

const schema = z.object({ 'schema-id': z.int().default(0), fields: z.array(z.unknown()) });

const partitionFields = z
  .array(
    z.object({
      'field-id': z.int().optional(),
      'source-id': z.int().optional(),
      'source-ids': z.array(z.int()).optional(),
      transform: z.string(),
    }),
  )
  .transform((fields) =>
    fields.map((field, at) => ({
      id: field['field-id'] ?? FIRST_PARTITION_FIELD_ID + at,
      sourceId: field['source-id'] ?? field['source-ids']?.[0],
      transform: field.transform.toLowerCase(),
    })),
  );

/** A summary only informs, so a total that is no number says nothing. */
const total = z.union([z.string(), z.number()]).optional().catch(undefined);

const snapshot = z.object({
  'snapshot-id': long,
  'timestamp-ms': z.number(),
  'schema-id': z.int().nullish(),
  'manifest-list': z.string().nullish(),
  manifests: z.array(z.string()).nullish(),
  summary: z.object({ 'total-data-files': total, 'total-delete-files': total }).nullish(),
  'key-id': z.string().nullish(),
});

const tableMetadata = z.object({
  'table-uuid': z.string().toLowerCase().nullish(),
  location: z.string().min(1),
  'last-updated-ms': z.number(),
  schema: schema.nullish(),
  schemas: z.array(schema).nullish(),
  'current-schema-id': z.int().nullish(),
  'partition-spec': partitionFields.nullish(),
  'partition-specs': z.array(z.object({ 'spec-id': z.int(), fields: partitionFields })).nullish(),
  properties: z.record(z.string(), z.coerce.string()).nullish(),
  'current-snapshot-id': long.nullish(),
  refs: z.record(z.string(), z.object({ 'snapshot-id': long })).nullish(),
  snapshots: z.array(snapshot).nullish(),
  'metadata-log': z
    .array(z.object({ 'timestamp-ms': z.number(), 'metadata-file': z.string() }))
    .nullish(),
});

export type PartitionField = z.infer<typeof partitionFields>[number];
export type SnapshotRecord = z.infer<typeof snapshot>;

/** A metadata file, with the differences between format versions removed. */
export interface TableMetadata {
  /** The file that it was read from. */
  file: string;
  uuid: string | null;
  /** Where the table was when this was written. */
  location: string;
  /** Of the earliest and the latest change on record. */
  createdAt: number;
  updatedAt: number;
  /** Each schema's fields as JSON, by schema id. */
  schemas: ReadonlyMap<number, unknown[]>;
  schemaId: number;
  specs: ReadonlyMap<number, PartitionField[]>;
  properties: Record<string, string>;
  snapshots: ReadonlyMap<bigint, SnapshotRecord>;
  current: SnapshotRecord | null;
  /** The snapshot of each branch and tag but `main`. */
  refs: ReadonlyMap<string, bigint>;
  /** The paths of the metadata files that came before. */
  earlier: string[];
}

export function readTableMetadata(source: Source, location: string): Promise<TableMetadata> {
  return readDecoded(source, location, 'Iceberg table metadata', (bytes) => {
    const plain = bytes[0] === 0x1f ? unpack('gzip', bytes, source.limits.metadataBytes) : bytes;
    const json = parseExactJson(new TextDecoder().decode(plain), numberOrBigint);
    return { ...metadataOf(json), file: location };
  });
}

function numberOrBigint(text: string): number | bigint {
  return isInteger(text) && !isSafeNumber(text) ? BigInt(text) : Number(text);
}

function metadataOf(json: unknown): Omit<TableMetadata, 'file'> {
  const what = 'the table metadata';
  const format = shaped(z.object({ 'format-version': z.int() }), json, what)['format-version'];
  if (format < 1 || format > NEWEST_FORMAT) {
    throw new LakeError('unsupported', `Iceberg format version ${format} is not supported`);
  }
  const table = shaped(tableMetadata, json, what);
  const schemas = table.schemas ?? (table.schema ? [table.schema] : []);
  const specs = table['partition-specs'] ?? [{ 'spec-id': 0, fields: table['partition-spec'] }];
  const snapshots = new Map(table.snapshots?.map((each) => [each['snapshot-id'], each]));
  const currentId = table['current-snapshot-id'] ?? table.refs?.['main']?.['snapshot-id'] ?? -1n;
  const current = snapshots.get(currentId) ?? null;
  if (!current && currentId !== -1n) {
    throw new LakeError('corrupt', `the current snapshot ${currentId} is not among the snapshots`);
  }
  const refs = Object.entries(table.refs ?? {}).filter(([name]) => name !== 'main');
  const log = table['metadata-log'] ?? [];
  const updatedAt = table['last-updated-ms'];
  return {
    uuid: table['table-uuid'] ?? null,
    location: table.location,
    createdAt: [...log, ...snapshots.values()].reduce(
      (earliest, change) => Math.min(earliest, change['timestamp-ms']),
      updatedAt,
    ),
    updatedAt,
    schemas: new Map(schemas.map((each) => [each['schema-id'], each.fields])),
    schemaId: table['current-schema-id'] ?? table.schema?.['schema-id'] ?? -1,
    specs: new Map(specs.map((spec) => [spec['spec-id'], spec.fields ?? []])),
    properties: table.properties ?? {},
    snapshots,
    current,
    refs: new Map(refs.map(([name, ref]) => [name, ref['snapshot-id']])),
    earlier: log.map((change) => change['metadata-file']),
  };
}
