import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import pMap from 'p-map';
import { childOf, nameOf, normaliseLocation } from '../location.js';
import { openParquet } from '../parquet/parquet-file.js';
import type { DataFile, Snapshot } from '../snapshot.js';
import type { Listing, Storage, Work } from '../storage/storage.js';
import { throwIfStopped } from '../storage/work.js';
import { vectorId, type AddFile, type Metadata } from './actions.js';
import { damagedLog } from './damage.js';
import { readDeletionVector } from './deletion-vector.js';
import { locate } from './file-path.js';
import { FileStatistics } from './file-statistics.js';
import { partitionFields, partitionOf } from './partition-values.js';
import { replay, type Replayed } from './replay.js';
import { schemaOf } from './schema.js';
import { TableBounds } from './table-bounds.js';

const LOG_FOLDER = '_delta_log';
const FOOTERS_AT_ONCE = 16;

export function isDelta(listing: Listing): boolean {
  return listing.folders.some((folder) => nameOf(folder) === LOG_FOLDER);
}

/**
 * The newest version of the Delta table in a folder. It touches a data file only if the log does
 * not count its rows, so it does not show that the files are still there.
 */
export async function readDelta(location: string, storage: Storage, work: Work): Promise<Snapshot> {
  const root = normaliseLocation(location);
  const log = await replay(childOf(root, LOG_FOLDER), storage, work);
  const { metadata } = log;
  const schema = schemaOf(metadata, log.protocol);
  const partitioned = partitionFields(schema, metadata.partitionColumns ?? []);
  const bounds = new TableBounds(schema, partitioned, metadata);
  // In a fixed order, so that a new checkpoint changes nothing.
  const adds = [...log.files].sort(([a], [b]) => (a < b ? -1 : 1));
  const obstacles: (string | null)[] = [];
  let liveRows = 0;

  async function dataFileOf([, add]: [string, AddFile], index: number): Promise<DataFile> {
    // A large table takes seconds, during which the process must still answer.
    await setImmediate();
    throwIfStopped(work);
    const file = { location: locate(add.path, root), bytes: add.size };
    const statistics = new FileStatistics(add);
    const rows =
      statistics.rows ?? Number((await openParquet(storage, file, work)).metadata.num_rows);
    const vector = add.deletionVector;
    const deletedRows = vector?.cardinality ?? 0;
    if (deletedRows > rows) throw damagedLog('it deletes more rows than a file has');
    const { constants, obstacle } = partitionOf(add, partitioned, schema);
    obstacles[index] = obstacle;
    bounds.add({ rows, deletedRows, statistics, constants });
    liveRows += rows - deletedRows;
    const deleted = vector ? () => readDeletionVector(vector, rows, root, storage, work) : null;
    return { ...file, rows, constants, deleted };
  }

  const files = await pMap(adds, dataFileOf, { concurrency: FOOTERS_AT_ONCE });
  if (!Number.isSafeInteger(liveRows))
    throw damagedLog('it counts more rows than a table can have');
  if (new Set(files.map((file) => file.location)).size < files.length) {
    throw damagedLog('it lists one data file under two paths');
  }
  return {
    format: 'delta',
    location: root,
    version: log.version.toString(),
    id: idOf(log, adds),
    fields: schema.fields,
    rows: { atLeast: liveRows, atMost: liveRows },
    bytes: files.reduce((sum, file) => sum + file.bytes, 0),
    bounds: schema.obstacle ? [] : bounds.build(),
    files,
    createdAt: metadata.createdTime ?? null,
    writtenAt: log.writtenAt,
    properties: propertiesOf(metadata),
    obstacle: schema.obstacle ?? obstacles.find((obstacle) => obstacle !== null) ?? null,
  };
}

/** The files count too: a log may be put back from a backup, and reach a version for a second time. */
function idOf({ version, metadata }: Replayed, adds: readonly [string, AddFile][]): string {
  const hash = createHash('sha256');
  hash.update(JSON.stringify([metadata.id, version.toString(), metadata.schemaString]));
  for (const [path, add] of adds) hash.update(JSON.stringify([path, add.size, vectorId(add)]));
  return hash.digest('hex').slice(0, 32);
}

function propertiesOf({ configuration }: Metadata): Record<string, string> {
  const entries = Object.entries(configuration ?? {});
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
  );
}
