import { existsSync } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import type { Driver } from './driver.js';
import { lockFolder } from './folder-lock.js';
import { GuardedPglite } from './guarded-pglite.js';
import { StoreError } from './store-error.js';

/** A data folder opens only in the major version of PostgreSQL that made it. */
const POSTGRES_MAJOR = '19';

const UPKEEP_MILLIS = 60_000;

export interface EmbeddedDriver extends Driver {
  /** Aborts if the database crashes, after which every statement fails. */
  readonly crashed: AbortSignal;
}

/** Opens the embedded database in a data folder, which it creates if need be and locks. */
export async function openPglite(
  dataFolder: string,
  onUpkeepFault: (fault: unknown) => void,
): Promise<EmbeddedDriver> {
  const folder = resolve(dataFolder);
  const lock = await lockFolder(folder);
  const database = await openDatabase(folder).catch(async (error: unknown) => {
    await lock.close();
    throw error;
  });
  const upkeep = setInterval(() => void keepUp(database).catch(onUpkeepFault), UPKEEP_MILLIS);
  upkeep.unref();
  return {
    adapter: new PrismaPGlite(database),
    crashed: database.crashed,
    transaction: (work) => database.transaction(work),
    async close() {
      clearInterval(upkeep);
      try {
        await database.close();
      } finally {
        await lock.close();
      }
    },
  };
}

async function openDatabase(folder: string): Promise<GuardedPglite> {
  const location = join(folder, 'twinlake.db');
  if (!existsSync(location)) await createDatabase(location);
  await checkVersion(location);
  return GuardedPglite.open(location);
}

/** The database takes its name only once it is whole, so a kill leaves no half of one. */
async function createDatabase(location: string): Promise<void> {
  const draft = `${location}.new`;
  await rm(draft, { recursive: true, force: true });
  const database = await GuardedPglite.open(draft);
  await database.close();
  await rename(draft, location);
}

async function checkVersion(location: string): Promise<void> {
  const file = join(location, 'PG_VERSION');
  if (!existsSync(file))
    throw new StoreError(`${location} is not a database: it has no PG_VERSION`);
  const major = (await readFile(file, 'utf8')).trim();
  if (major !== POSTGRES_MAJOR) {
    throw new StoreError(
      `${location} was made by PostgreSQL ${major}, and this Twinlake embeds ${POSTGRES_MAJOR}`,
    );
  }
}

/** PGlite has no background processes to reclaim dead rows or to trim the write-ahead log. */
async function keepUp(database: GuardedPglite): Promise<void> {
  try {
    await database.exec('VACUUM');
  } finally {
    // A vacuum fails when space is short, which is when the log most needs trimming.
    if (!database.closed) await database.exec('CHECKPOINT');
  }
}
