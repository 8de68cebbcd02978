import type { SqlSession } from '../driver.js';
import { appliedIn, type Migration } from '../migrations.js';
import { StoreError } from '../store-error.js';
import { createdBy } from './backup-format.js';

/** A database with none of these has been migrated, and perhaps served, but has learnt nothing. */
const STATE = ['fact_messages', 'retained_facts', 'finding_events', 'audit_entries'];

/** Takes away Twinlake's tables, so that those of an older backup can be made. It refuses if they hold anything. */
export async function vacate(session: SqlSession, known: readonly Migration[]): Promise<void> {
  const applied = await appliedIn(session, known);
  if (applied.length === 0) return;
  const has = async (query: string): Promise<boolean> =>
    (await session.query(`${query} LIMIT 1`)).rows.length > 0;
  const others = `SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'twinlake' AND pid <> pg_backend_pid()`;
  if (await has(others))
    throw new StoreError(
      'Twinlake is running on this database. Stop its services, and import again',
    );

  const tables = createdBy(applied, 'TABLE');
  const list = tables.map((name) => `"${name}"`).join();
  await session.exec(`LOCK TABLE ${list}`);
  for (const table of STATE.filter((name) => tables.includes(name))) {
    if (await has(`SELECT 1 FROM "${table}"`)) {
      throw new StoreError(
        'The database already holds events or decisions. Import into an empty one',
      );
    }
  }
  await session.exec(`DROP TABLE ${list}, _prisma_migrations`);
  for (const name of createdBy(applied, 'FUNCTION')) await session.exec(`DROP FUNCTION "${name}"`);
}
