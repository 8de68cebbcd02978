import { parquetReadObjects, parquetSchema, type FileMetaData } from 'hyparquet';
import { LakeError } from '../lake-error.js';
import { nameOf } from '../location.js';
import { openParquet } from '../parquet/parquet-file.js';
import { loadRowGroup } from '../parquet/row-group.js';
import type { Storage, StoredFile, Work } from '../storage/storage.js';
import { actionOf, type Action } from './actions.js';
import { damagedLog } from './damage.js';
import { locate } from './file-path.js';
import { readJsonActions } from './json-actions.js';
import type { Checkpoint } from './log-listing.js';
import { Moment, NANOS_IN_DAY } from './moment.js';

/** A checkpoint's `remove` actions are left out: they serve only VACUUM. */
const NEEDED = new Set(['add', 'metaData', 'protocol', 'sidecar']);
const MOST_GROUP_ROWS = 10_000_000;

/** Dates and times in `stats_parsed`, with all their digits. */
const parsers = {
  dateFromDays: (days: number) => new Moment(BigInt(days) * NANOS_IN_DAY),
  timestampFromMilliseconds: (millis: bigint) => new Moment(millis * 1_000_000n),
  timestampFromMicroseconds: (micros: bigint) => new Moment(micros * 1000n),
  timestampFromNanoseconds: (nanos: bigint) => new Moment(nanos),
};

/** The actions of a checkpoint of any kind and of its sidecars, a row group at a time. */
export async function* readCheckpoint(
  checkpoint: Checkpoint,
  storage: Storage,
  work: Work,
): AsyncGenerator<Action[]> {
  for (const part of checkpoint.parts) {
    const batches = part.location.endsWith('.json')
      ? [await readJsonActions(part, storage, work)]
      : readParquetActions(part, storage, work);
    for await (const actions of batches) {
      yield actions.filter((action) => !action.remove);
      for (const { sidecar } of actions) {
        if (sidecar) yield* readSidecar(part, sidecar.path, storage, work);
      }
    }
  }
}

async function* readSidecar(
  part: StoredFile,
  path: string,
  storage: Storage,
  work: Work,
): AsyncGenerator<Action[]> {
  // Sidecars are always in the table's own folder, even if the path says where that once was.
  const name = nameOf(path);
  const folder = `${part.location}/../_sidecars`;
  const file = await storage.stat(locate(name, folder), work);
  if (!file) throw new LakeError('corrupt', `The Delta checkpoint's sidecar ${name} is missing`);
  yield* readParquetActions(file, storage, work);
}

async function* readParquetActions(
  file: StoredFile,
  storage: Storage,
  work: Work,
): AsyncGenerator<Action[]> {
  const name = nameOf(file.location);
  const parquet = await openParquet(storage, file, work);
  const present = parquetSchema(parquet.metadata).children.map((child) => child.element.name);
  if (!present.some((column) => /^(add|remove|sidecar)$/.test(column))) {
    throw new LakeError('corrupt', `${name} in the Delta log is not a checkpoint`);
  }
  if (!present.some((column) => NEEDED.has(column))) return;

  const distinct = hasDistinctPaths(parquet.metadata);
  for (const group of parquet.metadata.row_groups) {
    if (group.num_rows === 0n) continue;
    if (group.num_rows > MOST_GROUP_ROWS) {
      throw new LakeError('too-large', `A row group of ${name} has over ${MOST_GROUP_ROWS} rows`);
    }
    const columns = group.columns.filter((each) =>
      NEEDED.has(each.meta_data?.path_in_schema[0] ?? ''),
    );
    const options = await loadRowGroup(parquet, { ...group, columns });
    const rows = await parquetReadObjects({ ...options, parsers }).catch(() => {
      throw damagedLog(`the columns of ${name} cannot be decoded`);
    });
    const actions = rows.map((row) => actionOf(row, name));
    if (!distinct) for (const { add } of actions) if (add) add.stats_parsed = undefined;
    yield actions;
  }
}

/** hyparquet takes a column named `a.b` for the field `b` of `a`, and would swap their bounds. */
function hasDistinctPaths(metadata: FileMetaData): boolean {
  const chunks = metadata.row_groups[0]?.columns ?? [];
  const paths = chunks.map((chunk) => chunk.meta_data?.path_in_schema.join('.'));
  return new Set(paths).size === paths.length;
}
