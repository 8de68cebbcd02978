import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Driver, SqlSession } from './driver.js';
import { StoreError } from './store-error.js';

export interface Migration {
  name: string;
  script: string;
  checksum: string;
}

/** The advisory lock that `prisma migrate` takes. */
const MIGRATION_LOCK = 72707369;

/** The table that `prisma migrate` keeps, so that its commands accept this database. */
const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY,
    checksum VARCHAR(64) NOT NULL,
    finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL,
    logs TEXT,
    rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

/** Reads each `<name>/migration.sql`, in order of name. */
export async function readMigrations(folder: string): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      const text = await readFile(join(folder, name, 'migration.sql'), 'utf8');
      // A checkout with Windows line ends must give the same checksum.
      const script = text.replaceAll('\r\n', '\n');
      return { name, script, checksum: createHash('sha256').update(script).digest('hex') };
    }),
  );
}

/** Applies the migrations that the database lacks, all of them or none, and counts them. */
export function migrate(driver: Driver, migrations: readonly Migration[]): Promise<number> {
  return driver.transaction(async (session) => {
    await lockMigrations(session);
    return applyPending(session, migrations);
  });
}

/** Until the end of the transaction. */
export async function lockMigrations(session: SqlSession): Promise<void> {
  await session.exec(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
}

export async function applyPending(
  session: SqlSession,
  known: readonly Migration[],
): Promise<number> {
  const applied = await appliedIn(session, known);
  const pending = known.filter((migration) => !applied.includes(migration));
  if (applied.length === 0) await session.exec(CREATE_LEDGER);
  for (const { name, script, checksum } of pending) {
    await session.exec(script);
    await session.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
  return pending.length;
}

/** The migrations that the database has. It rejects if any of them is not known. */
export async function appliedIn(
  session: SqlSession,
  known: readonly Migration[],
): Promise<Migration[]> {
  const ledger = await session.query(
    "SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL",
  );
  if (ledger.rows.length === 0) return [];
  const { rows } = await session.query(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations ORDER BY migration_name',
  );
  return among(known, rows as Migration[], 'The database');
}

/** Finds each of the migrations that a database or a backup has. */
export function among(
  known: readonly Migration[],
  applied: readonly Pick<Migration, 'name' | 'checksum'>[],
  holder: string,
): Migration[] {
  return applied.map(({ name, checksum }) => {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new StoreError(
        `${holder} has migration ${name}, which this version does not know. Use a newer Twinlake`,
      );
    }
    if (migration.checksum !== checksum) {
      throw new StoreError(`Migration ${name} has changed since it was applied to the database`);
    }
    return migration;
  });
}
