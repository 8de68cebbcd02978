import { pMapIterable } from 'p-map';
import { z } from 'zod';
import { LakeError } from '../lake-error.js';
import type { Storage, StoredFile, Work } from '../storage/storage.js';
import type { AddFile, Metadata, Protocol } from './actions.js';
import { readCheckpoint } from './checkpoint.js';
import { damagedLog } from './damage.js';
import { LARGEST_JSON_BYTES, readJsonActions } from './json-actions.js';
import { gapAt, logListingOf, type LogListing } from './log-listing.js';
import { LogState } from './log-state.js';
import { requireReadable } from './protocol.js';

const COMMITS_AT_ONCE = 8;

export interface Replayed {
  version: bigint;
  protocol: Protocol;
  metadata: Metadata;
  /** The live files, by decoded path. */
  files: ReadonlyMap<string, AddFile>;
  writtenAt: number | null;
}

const lastCheckpoint = z.object({ version: z.number().int(), numOfAddFiles: z.number().nullish() });
type LastCheckpoint = z.infer<typeof lastCheckpoint>;
const checksum = z.object({ numFiles: z.number(), tableSizeBytes: z.number() });

/** The newest version of the log in a `_delta_log` folder. */
export async function replay(folder: string, storage: Storage, work: Work): Promise<Replayed> {
  const log = logListingOf((await storage.list(folder, work)).files);
  const hint = await readHint(log.lastCheckpoint, lastCheckpoint, storage, work);
  await requireNewest(log, hint, storage, work);
  const { state, version } = await startOf(log, hint, storage, work);
  // Only the newest commit has its time, so it is read even if the checkpoint covers it.
  const commits = log.commits.filter((c) => c.version > version || c.version === log.version);
  const read = pMapIterable(commits, ({ file }) => readJsonActions(file, storage, work), {
    concurrency: COMMITS_AT_ONCE,
  });
  for await (const actions of read) state.apply(actions);

  const { protocol, metadata, files } = state;
  if (!protocol) throw new LakeError('corrupt', 'The Delta log has no protocol action');
  if (!metadata) throw new LakeError('corrupt', 'The Delta log has no metaData action');
  requireReadable(protocol, metadata);
  await requireChecksum(log, [...files.values()], storage, work);
  const newestFile = log.commits.at(-1)?.file ?? log.checkpoints[0]?.parts[0];
  const writtenAt = state.committedAt ?? newestFile?.modifiedAt ?? null;
  return { version: log.version, protocol, metadata, files, writtenAt };
}

/** The newest checkpoint that can be read. A checkpoint only repeats commits, so any will do. */
async function startOf(
  log: LogListing,
  hint: LastCheckpoint | undefined,
  storage: Storage,
  work: Work,
): Promise<{ state: LogState; version: bigint }> {
  let damage: LakeError | undefined;
  for (const checkpoint of log.checkpoints) {
    try {
      const state = new LogState();
      for await (const actions of readCheckpoint(checkpoint, storage, work)) state.apply(actions);
      const stated = hint?.version === Number(checkpoint.version) ? hint.numOfAddFiles : null;
      if (state.files.size < (stated ?? 0)) {
        throw new LakeError('corrupt', 'The Delta checkpoint has fewer files than were written');
      }
      if (state.protocol && state.metadata) return { state, version: checkpoint.version };
      throw new LakeError('corrupt', 'The Delta checkpoint lacks a protocol or a metaData action');
    } catch (fault) {
      if (!(fault instanceof LakeError) || fault.fault !== 'corrupt') throw fault;
      damage ??= fault;
    }
  }
  if (damage && log.commits[0]?.version !== 0n) throw damage;
  return { state: new LogState(), version: -1n };
}

/** `_last_checkpoint` is not needed to find a checkpoint, but it shows if the log's end is lost. */
async function requireNewest(
  log: LogListing,
  hint: LastCheckpoint | undefined,
  storage: Storage,
  work: Work,
): Promise<void> {
  const listed = log.lastCheckpoint;
  if (!listed || !hint || hint.version <= log.version) return;
  const now = await storage.stat(listed.location, work);
  if (now?.revision === listed.revision) throw gapAt(BigInt(hint.version));
  throw new LakeError('changed', 'The Delta table was written while its log was being read');
}

/** Nothing else shows that a commit has lost whole lines. */
async function requireChecksum(
  log: LogListing,
  files: readonly AddFile[],
  storage: Storage,
  work: Work,
): Promise<void> {
  const stated = await readHint(log.checksum, checksum, storage, work);
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (!stated || (stated.numFiles === files.length && stated.tableSizeBytes === bytes)) return;
  throw damagedLog(
    `it gives ${files.length} files of ${bytes} bytes, and its ` +
      `checksum file ${stated.numFiles} of ${stated.tableSizeBytes}`,
  );
}

/** These files are optional and not written atomically, so an unreadable one says nothing. */
async function readHint<T>(
  file: StoredFile | undefined,
  shape: z.ZodType<T>,
  storage: Storage,
  work: Work,
): Promise<T | undefined> {
  if (!file || file.bytes > LARGEST_JSON_BYTES) return undefined;
  const text = new TextDecoder().decode(await storage.read(file.location, work));
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
