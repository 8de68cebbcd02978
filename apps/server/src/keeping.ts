import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { logFault } from '@twinlake/service';
import {
  loadBackup,
  migrate,
  openPglite,
  postgresDriver,
  readMigrations,
  writeBackup,
} from '@twinlake/store';
import type { Driver, Migration, RowCounts } from '@twinlake/store';
import { StartError } from './start-error.js';

/** PostgreSQL's URL, or the embedded server's data folder, with the folder of migrations. */
export type Keeping = ({ database: string } | { data: string }) & { migrations: string };

export function hasEmbeddedDatabase(data: string): boolean {
  return existsSync(join(data, 'twinlake.db'));
}

/** Gives the number of migrations that it applied. */
export function migrateOnce(keeping: Keeping): Promise<number> {
  return onDatabase(keeping, migrate).catch(refuse);
}

export async function exportState(
  keeping: Keeping,
  write: (text: string) => Promise<void>,
): Promise<RowCounts> {
  if ('data' in keeping && !hasEmbeddedDatabase(keeping.data)) {
    throw new StartError(
      `${keeping.data} is not a data folder: name one with --data, or PostgreSQL with --database`,
    );
  }
  return onDatabase(keeping, (driver, known) => writeBackup(driver, known, write)).catch(refuse);
}

export function importState(
  keeping: Keeping,
  lines: AsyncIterable<string>,
  isNewSource: boolean,
): Promise<RowCounts> {
  return onDatabase(keeping, (driver, known) =>
    loadBackup(driver, known, lines, { isNewSource }),
  ).catch(refuse);
}

/** Opens the database as it is, without migrating it. */
export async function onDatabase<Result>(
  keeping: Keeping,
  work: (driver: Driver, known: readonly Migration[]) => Promise<Result>,
): Promise<Result> {
  const known = await readMigrations(keeping.migrations);
  const driver =
    'database' in keeping
      ? postgresDriver(keeping.database)
      : await openPglite(keeping.data, (fault) => {
          logFault('The upkeep of the database failed', fault);
        });
  try {
    return await work(driver, known);
  } finally {
    await driver.close();
  }
}

/** The message never repeats the URL, which may hold a password. */
function refuse(cause: unknown): never {
  const { name, message, code } = cause as NodeJS.ErrnoException;
  if (name === 'CommandError') throw cause;
  const problem = message || (code ?? 'no answer');
  throw new StartError(
    name === 'StoreError' ? problem : `the database cannot be used: ${problem}`,
    { cause },
  );
}
