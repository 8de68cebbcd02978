import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { S3Settings } from '@twinlake/contracts';
import { Trino } from 'trino-client';
import { Daemon } from './daemon.js';
import { freePort, LOOPBACK } from './free-port.js';
import { trinoPrefix } from './programs.js';
import { TRINO_USERS, trinoConfig } from './trino-config.js';

const JVM_FLAGS = [
  '-Xmx2g',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:ReservedCodeCacheSize=256m',
  '-XX:-UsePerfData',
  '-Djava.net.preferIPv4Stack=true',
  '-Djdk.attach.allowAttachSelf=true',
  '-Dfile.encoding=UTF-8',
  '-Duser.timezone=UTC',
];

/** It starts sooner without the other plugins. */
const PLUGINS = ['iceberg', 'delta-lake', 'hive', 'memory', 'password-authenticators'];

export interface TrinoHandle {
  url: string;
  /** Runs a statement as the user who may write, and gives its rows. */
  run(sql: string, session?: Record<string, string>): Promise<unknown[][]>;
  /** Ends it and removes its data, unless TRINO_URL named it. */
  stop(): Promise<void>;
}

/**
 * Starts one Trino node with the catalogs and users of `trino-config.ts`, and waits until it
 * answers. TRINO_URL names one that `npm run infra:lake` has started already. With a
 * Metastore's URL, the catalogs keep their tables there and not in files.
 */
export async function startTrino(s3?: S3Settings, metastore?: string): Promise<TrinoHandle> {
  const given = metastore ? undefined : process.env.TRINO_URL;
  if (given) return { url: given, run: runnerAt(given, TRINO_USERS.writer), stop: async () => {} };

  const prefix = trinoPrefix();
  const home = join(prefix, 'opt/trino-server');
  const port = await freePort();
  const url = `http://${LOOPBACK}:${port}`;
  const run = runnerAt(url, TRINO_USERS.writer);
  const folder = await mkdtemp(join(tmpdir(), 'twinlake-trino-'));
  const daemon = new Daemon({
    name: 'Trino',
    program: join(prefix, 'bin/java'),
    args: [
      ...JVM_FLAGS,
      `-Djava.io.tmpdir=${folder}`,
      '-Dconfig=etc/config.properties',
      ...['-cp', join(home, 'lib/*'), 'io.trino.server.TrinoServer'],
    ],
    options: { cwd: folder, env: { ...process.env, AWS_EC2_METADATA_DISABLED: 'true' } },
    probe: () => run('SELECT count(*) FROM iceberg.information_schema.schemata'),
    quitSignal: 'SIGKILL',
    startMillis: 400_000,
  });
  async function stop() {
    await daemon.end();
    await rm(folder, { recursive: true, force: true });
  }

  try {
    for (const name of ['etc/catalog', 'plugin', 'metastore', 'elsewhere']) {
      await mkdir(join(folder, name), { recursive: true });
    }
    for (const name of PLUGINS) {
      await symlink(join(home, 'plugin', name), join(folder, 'plugin', name));
    }
    const files = trinoConfig(folder, port, s3 ?? (await absentS3()), metastore);
    for (const [name, text] of Object.entries(files)) {
      await writeFile(join(folder, 'etc', name), text);
    }
    await daemon.start();
  } catch (fault) {
    await stop();
    throw fault;
  }
  return { url, run, stop };
}

/** With no endpoint and keys of its own, Trino would look for them in the cloud. */
async function absentS3(): Promise<S3Settings> {
  return {
    endpoint: `http://${LOOPBACK}:${await freePort()}`,
    region: 'us-east-1',
    pathStyle: true,
    credentials: { accessKeyId: 'none', secretAccessKey: 'none' },
  };
}

export function runnerAt(server: string, user: string): TrinoHandle['run'] {
  const extraHeaders = {
    'X-Trino-User': user,
    'X-Trino-Client-Capabilities': 'PARAMETRIC_DATETIME',
  };
  return async (query, session) => {
    const rows: unknown[][] = [];
    const pages = await Trino.create({ server, extraHeaders, session }).query(query);
    for await (const { error, data = [] } of pages) {
      if (error) throw new Error(`${error.errorName}: ${error.message}\n${query.slice(0, 500)}`);
      for (const row of data) rows.push(row);
    }
    return rows;
  };
}
