import pg from 'pg';

const LOCK = 7_477_696_001;
const CONNECT_MILLIS = 10_000;

/**
 * Waits until no other one-shot command uses the database, and gives the way to end the turn. The
 * lock is a connection's, so a command that is killed frees it.
 */
export async function takeTurn(url: string, patienceMillis: number): Promise<() => Promise<void>> {
  const client = new pg.Client({
    connectionString: url,
    application_name: 'twinlake',
    connectionTimeoutMillis: CONNECT_MILLIS,
    keepAlive: true,
  });
  // Should the lock be lost, the detector's epoch still keeps two commands from both committing.
  client.on('error', () => undefined);
  await client.connect();
  try {
    // PostgreSQL refuses a time below zero, and takes zero for no limit.
    const millis = Math.min(Math.max(Math.ceil(patienceMillis), 1), 2 ** 31 - 1);
    await client.query(`SET lock_timeout = ${millis}; SELECT pg_advisory_lock(${LOCK})`);
  } catch (fault) {
    await client.end();
    const isBusy = fault instanceof pg.DatabaseError && fault.code === '55P03';
    throw isBusy ? new Error('another detect or notify is still at work on it') : fault;
  }
  return () => client.end();
}
