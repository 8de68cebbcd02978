import { z } from 'zod';
import { LakeError } from '../lake-error.js';
import { readAvro } from './avro-file.js';
import type { Columns } from './columns.js';
import type { Manifest } from './manifest-list.js';
import { partitionOf, type Partition } from './partition.js';
import { shaped } from './shaped.js';
import { readDecoded, type Source } from './source.js';
import type { TableMetadata } from './table-metadata.js';

const DELETED = 2;
const CONTENTS = ['data', 'positions', 'equality'] as const;

const count = z.bigint().min(0n).max(BigInt(Number.MAX_SAFE_INTEGER)).transform(Number);
/** There are thousands of these to a manifest, so each value is checked where it is used. */
const byColumn = z
  .custom<{ key: number; value: unknown }[]>(
    (pairs) => Array.isArray(pairs) && !pairs.includes(null),
  )
  .nullish()
  .transform((pairs) => new Map(pairs?.map(({ key, value }) => [key, value])));

const entry = z.object({
  status: z.literal([0, 1]),
  snapshot_id: z.bigint().nullish(),
  sequence_number: z.bigint().nullish(),
  data_file: z.object({
    content: z.literal([0, 1, 2]).nullish(),
    file_path: z.string(),
    file_format: z.string().toUpperCase(),
    partition: z.custom<Record<string, unknown>>(isPartition),
    record_count: count,
    file_size_in_bytes: count,
    column_sizes: byColumn,
    value_counts: byColumn,
    null_value_counts: byColumn,
    lower_bounds: byColumn,
    upper_bounds: byColumn,
    key_metadata: z.unknown().optional(),
    // The spec says int; PyIceberg has written long.
    equality_ids: z.array(z.union([z.number(), z.bigint().transform(Number)])).nullish(),
    referenced_data_file: z.string().nullish(),
    content_offset: count.nullish(),
    content_size_in_bytes: count.nullish(),
  }),
});

/** Its values are primitives, whatever their transforms. */
function isPartition(stored: unknown): boolean {
  const isPrimitive = (value: unknown): boolean =>
    !(value instanceof Object) || value instanceof Uint8Array;
  return stored instanceof Object && Object.values(stored).every(isPrimitive);
}

/** What is needed to read a manifest, and the files that it names. */
export interface Table extends Source {
  metadata: TableMetadata;
  columns: Columns;
  locate: (stored: string) => string;
}

/** A live data or delete file. */
export interface TrackedFile {
  content: (typeof CONTENTS)[number];
  /** As stored. Delete files name a data file by exactly this. */
  path: string;
  location: string;
  format: string;
  encrypted: boolean;
  rows: number;
  bytes: number;
  /** Its data sequence number. */
  sequence: bigint;
  snapshotId: bigint | null;
  partition: Partition;
  equalityIds: number[];
  /** The one data file whose rows it deletes, if it says. */
  referenced: string | null;
  /** Where a deletion vector lies in the file. */
  blob: { start: number; end: number } | null;
}

/** By field id. They are kept apart from the file, because they are too large to hold on to. */
export type Metrics = Record<
  'sizes' | 'values' | 'nulls' | 'lower' | 'upper',
  ReadonlyMap<number, unknown>
>;

export interface Entry {
  file: TrackedFile;
  metrics: Metrics;
}

export function liveEntries(table: Table, manifest: Manifest): Promise<Entry[]> {
  return readDecoded(table, table.locate(manifest.path), 'a manifest', (bytes) => {
    const { meta, records } = readAvro(bytes, table.limits.metadataBytes);
    const specId = manifest.specId ?? Number(meta.get('partition-spec-id') ?? 0);
    const entries = records
      .filter((record) => (record as { status?: unknown } | null)?.status !== DELETED)
      .map((record) => entryOf(table, manifest, specId, record));
    if (entries.length !== (manifest.liveFiles ?? entries.length)) {
      const stated = `its snapshot states ${manifest.liveFiles ?? 0}`;
      throw new LakeError('corrupt', `it has ${entries.length} live files, but ${stated}`);
    }
    return entries;
  });
}

function entryOf(table: Table, manifest: Manifest, specId: number, record: unknown): Entry {
  const { data_file: stored, ...tracking } = shaped(entry, record, 'an entry');
  const content = CONTENTS[stored.content ?? 0];
  if ((content !== 'data') !== manifest.holdsDeletes) {
    throw new LakeError('corrupt', 'it mixes data files and delete files');
  }
  // Only an added file inherits. In a version 1 manifest every number is 0.
  const inherits = tracking.status === 1 || manifest.sequence === 0n;
  const sequence = tracking.sequence_number ?? (inherits ? manifest.sequence : null);
  if (sequence === null) throw new LakeError('corrupt', 'an existing file has no sequence number');
  const start = stored.content_offset ?? null;
  const length = stored.content_size_in_bytes ?? null;
  const file: TrackedFile = {
    content,
    path: stored.file_path,
    location: table.locate(stored.file_path),
    format: stored.file_format,
    encrypted: Boolean(stored.key_metadata),
    rows: stored.record_count,
    bytes: stored.file_size_in_bytes,
    sequence,
    snapshotId: tracking.snapshot_id ?? manifest.snapshotId,
    partition: partitionOf(table, specId, stored.partition),
    equalityIds: stored.equality_ids ?? [],
    referenced: stored.referenced_data_file ?? null,
    blob: start === null || length === null ? null : { start, end: start + length },
  };
  const metrics = {
    sizes: stored.column_sizes,
    values: stored.value_counts,
    nulls: stored.null_value_counts,
    lower: stored.lower_bounds,
    upper: stored.upper_bounds,
  };
  return { file, metrics };
}
