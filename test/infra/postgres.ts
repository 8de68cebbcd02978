import { execFile, execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { type CappedVolume, on, type Owner } from './capped-volume.js';
import { Daemon, type ServerHandle } from './daemon.js';
import { freePort, LOOPBACK } from './free-port.js';
import { isRoot, postgresFolder } from './programs.js';

export interface PostgresHandle extends ServerHandle {
  url: string;
  /** An orderly shutdown, which ends the sessions and keeps the data. */
  shutDown(): Promise<void>;
  /** Restarts it only if it does not answer. */
  revive(): Promise<void>;
}

/** By default the write-ahead log alone would outgrow a small volume. */
const SMALL_LOG = ['min_wal_size=4MB', 'max_wal_size=16MB'];

/**
 * Starts PostgreSQL, and waits until it answers. Commits are synchronous, as in production.
 * A volume for its data must belong to `postgresOwner`.
 */
export async function startPostgres(volume?: CappedVolume): Promise<PostgresHandle> {
  const programs = postgresFolder();
  const port = await freePort();
  const url = `postgresql://twinlake@${LOOPBACK}:${port}/postgres`;
  const folder = await mkdtemp(join(tmpdir(), 'twinlake-postgres-'));
  const owner = postgresOwner();
  const data = volume ? join(volume.folder, 'data') : folder;
  const options = { cwd: folder, ...owner };
  const settings = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    'unix_socket_directories=',
    'max_connections=300',
    ...(volume ? SMALL_LOG : []),
  ];
  const flags = ['-D', data, ...settings.flatMap((setting) => ['-c', setting])];
  const [program, args] = on(volume, join(programs, 'postgres'), flags);
  const daemon = new Daemon({
    name: 'PostgreSQL',
    program,
    args,
    options,
    probe: () => query(url, 'SELECT 1'),
    quitSignal: 'SIGQUIT',
  });
  async function stop() {
    await daemon.end();
    await rm(folder, { recursive: true, force: true });
  }
  /** Every backend is killed too: one that was left could finish its transaction. */
  async function kill() {
    if (!daemon.running) return;
    const others = 'SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()';
    const backends = await query<{ pid: number }>(url, others).catch(() => null);
    // One that does not answer, as on a full volume, is asked to end its backends itself.
    if (!backends) return daemon.end();
    const ended = daemon.end('SIGKILL');
    for (const { pid } of backends) killIfAlive(pid);
    await ended;
  }

  const initdb = ['-D', data, '-U', 'twinlake', '-A', 'trust', '-E', 'UTF8', '--locale=C', '-N'];
  if (volume) initdb.push('--wal-segsize=1');
  try {
    if (owner) await chown(folder, owner.uid, owner.gid);
    await promisify(execFile)(...on(volume, join(programs, 'initdb'), initdb), options);
    await daemon.start();
  } catch (fault) {
    await stop();
    throw fault;
  }
  return {
    url,
    stop,
    kill,
    revive: () => daemon.revive(),
    shutDown: () => daemon.end('SIGINT'),
    restart: () => kill().then(() => daemon.start()),
    log: () => daemon.log,
  };
}

/** Creates an empty database on the server, and gives its URL. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const url = new URL(serverUrl);
  url.pathname = `twinlake_test_${randomBytes(6).toString('hex')}`;
  await query(serverUrl, `CREATE DATABASE ${url.pathname.slice(1)}`);
  return url.href;
}

export async function dropDatabase(serverUrl: string, url: string): Promise<void> {
  await query(serverUrl, `DROP DATABASE IF EXISTS ${new URL(url).pathname.slice(1)} WITH (FORCE)`);
}

export async function query<Row extends object>(url: string, sql: string): Promise<Row[]> {
  // A lost connection also fails the query.
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  try {
    return (await client.query<Row>(sql)).rows;
  } finally {
    await client.end();
  }
}

/** PostgreSQL refuses to run as root. */
export function postgresOwner(): Owner | undefined {
  if (!isRoot()) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

function killIfAlive(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (fault) {
    if ((fault as NodeJS.ErrnoException).code !== 'ESRCH') throw fault;
  }
}
