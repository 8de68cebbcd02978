import type { Driver } from './driver.js';
import { appliedIn, type Migration } from './migrations.js';

export interface DatabaseInspection {
  version: string;
  encoding: string;
  isReadOnly: boolean;
  mayCreate: boolean;
  applied: number;
  pending: number;
}

/** Changes nothing. It rejects with a `StoreError` if a newer version has migrated the database. */
export function inspectDatabase(
  driver: Driver,
  known: readonly Migration[],
): Promise<DatabaseInspection> {
  return driver.transaction(async (session) => {
    const { rows } = await session.query(`SELECT
      split_part(current_setting('server_version'), ' ', 1) AS version,
      current_setting('server_encoding') AS encoding,
      current_setting('transaction_read_only') = 'on' AS "isReadOnly",
      coalesce(has_schema_privilege(current_schema(), 'CREATE'), false) AS "mayCreate"`);
    const applied = (await appliedIn(session, known)).length;
    return { ...(rows[0] as DatabaseInspection), applied, pending: known.length - applied };
  });
}
