import type { Work } from '@twinlake/lake';
import { allRows, atVersion, DataFiles, iceberg, sqlName, type TrinoTable } from '@twinlake/trino';
import { Refused } from '../setbacks.js';

const MOST_SNAPSHOTS = 200;

export function isIceberg({ connector }: TrinoTable): boolean {
  return connector === iceberg;
}

/**
 * Dropping an Iceberg table deletes the files of every snapshot that it still has. One that began as
 * a clone or an import lists another table's files there, long after it has ceased to read them.
 */
export async function refuseBorrowedHistory(
  table: TrinoTable,
  home: string,
  work: Work,
): Promise<void> {
  if (!isIceberg(table)) return;
  const { connection, name } = table.source;
  const snapshots = sqlName(name, 'snapshots');
  // An append keeps all the files of its parent.
  const sql =
    `SELECT CAST(snapshot_id AS varchar) FROM ${snapshots} WHERE snapshot_id NOT IN (` +
    `SELECT parent_id FROM ${snapshots} WHERE operation = 'append' AND parent_id IS NOT NULL)`;
  const versions = (await allRows(connection, { sql }, work)).rows
    .map(([version]) => BigInt(version as string).toString())
    .filter((version) => version !== table.state.version);
  if (versions.length > MOST_SNAPSHOTS) {
    throw new Refused(
      `It has over ${MOST_SNAPSHOTS} old snapshots whose files would have to be listed. Expire them first`,
    );
  }
  for (const version of versions) {
    const old = atVersion(name, version);
    const sql = `SELECT DISTINCT regexp_replace("$path", '[^/]*$', 'file') FROM ${old}`;
    const files = new DataFiles();
    for (const [path] of (await allRows(connection, { sql }, work)).rows) {
      files.add(path as string, 0);
    }
    const [outside] = files.foldersOutside(home);
    if (outside !== undefined) {
      throw new Refused(`An old snapshot has files in ${outside}, which a drop would delete`);
    }
  }
}
