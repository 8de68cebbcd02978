import { z } from 'zod';
import { LakeError } from '../lake-error.js';
import { readAvro } from './avro-file.js';
import { shaped } from './shaped.js';
import { readDecoded, type Source } from './source.js';
import type { SnapshotRecord } from './table-metadata.js';

const fileCount = z.int().nullish();

const listed = z.object({
  manifest_path: z.string(),
  partition_spec_id: z.int(),
  content: z.literal([0, 1]).nullish(),
  sequence_number: z.bigint().nullish(),
  added_snapshot_id: z.bigint().nullish(),
  added_files_count: fileCount,
  existing_files_count: fileCount,
  // Java's earlier names for the same two fields.
  added_data_files_count: fileCount,
  existing_data_files_count: fileCount,
  key_metadata: z.unknown().optional(),
});

/** What a snapshot says of one manifest. Version 1 may say no more than the path. */
export interface Manifest {
  path: string;
  holdsDeletes: boolean;
  /** For the entries that have none of their own. */
  sequence: bigint;
  snapshotId: bigint | null;
  specId: number | null;
  liveFiles: number | null;
}

/** The manifests that may hold live files. */
export async function manifestsOf(
  source: Source,
  snapshot: SnapshotRecord,
  locate: (stored: string) => string,
): Promise<Manifest[]> {
  const { 'manifest-list': list, manifests } = snapshot;
  if (snapshot['key-id']) throw encrypted();
  if (list) {
    return readDecoded(source, locate(list), 'a manifest list', (bytes) =>
      readAvro(bytes, source.limits.metadataBytes)
        .records.map(manifestOf)
        .filter(({ liveFiles }) => liveFiles !== 0),
    );
  }
  if (!manifests) throw new LakeError('corrupt', 'The current snapshot names no manifests');
  const unknown = { snapshotId: null, specId: null, liveFiles: null };
  return manifests.map((path) => ({ path, holdsDeletes: false, sequence: 0n, ...unknown }));
}

function manifestOf(record: unknown): Manifest {
  const manifest = shaped(listed, record, 'a listed manifest');
  if (manifest.key_metadata) throw encrypted();
  const added = manifest.added_files_count ?? manifest.added_data_files_count ?? null;
  const existing = manifest.existing_files_count ?? manifest.existing_data_files_count ?? null;
  return {
    path: manifest.manifest_path,
    holdsDeletes: manifest.content === 1,
    sequence: manifest.sequence_number ?? 0n,
    snapshotId: manifest.added_snapshot_id ?? null,
    specId: manifest.partition_spec_id,
    liveFiles: added === null || existing === null ? null : added + existing,
  };
}

function encrypted(): LakeError {
  return new LakeError('unsupported', 'The table is encrypted');
}
