import type { Driver } from '../driver.js';
import { appliedIn, type Migration } from '../migrations.js';
import { StoreError } from '../store-error.js';
import { BACKUP_FORMAT, createdBy, PASSING_TABLES, type RowCounts } from './backup-format.js';

const ROWS_AT_ONCE = 500;

/** Writes the database as it is at one moment. It changes nothing, so services may run meanwhile. */
export function writeBackup(
  driver: Driver,
  known: readonly Migration[],
  write: (text: string) => Promise<void>,
): Promise<RowCounts> {
  return driver.transaction(async (session) => {
    await session.exec('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
    const applied = await appliedIn(session, known);
    if (applied.length === 0) throw new StoreError('The database holds nothing of Twinlake');
    const migrations = applied.map(({ name, checksum }) => ({ name, checksum }));
    const head = { twinlake: 'backup', format: BACKUP_FORMAT, at: new Date(), migrations };
    await write(`${JSON.stringify(head)}\n`);

    const counts: RowCounts = {};
    for (const table of createdBy(applied, 'TABLE')) {
      if (PASSING_TABLES.includes(table)) continue;
      await session.exec(
        `DECLARE backup CURSOR FOR SELECT row_to_json(own)::text AS json FROM "${table}" AS own`,
      );
      let count = 0;
      for (let isFull = true; isFull;) {
        const rows = (await session.query(`FETCH ${ROWS_AT_ONCE} FROM backup`)).rows as {
          json: string;
        }[];
        await write(
          rows.map(({ json }) => `{"table":"${table}","row":${onOneLine(json)}}\n`).join(''),
        );
        count += rows.length;
        isFull = rows.length === ROWS_AT_ONCE;
      }
      counts[table] = count;
      await session.exec('CLOSE backup');
    }
    await write(`${JSON.stringify({ end: counts })}\n`);
    return counts;
  });
}

/** JSON allows these two in a string, and some readers end a line at them. */
function onOneLine(json: string): string {
  return json.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}
