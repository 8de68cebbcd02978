import { pbkdf2Sync, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { S3Settings } from '@twinlake/contracts';
import { LOOPBACK } from './free-port.js';

/** `writer` may do anything. The others only read, and `bare` may set no session property. */
export const TRINO_USERS = { writer: 'writer', reader: 'twinlake', bare: 'bare' };
/** The reader's. Trino asks for it only in a request that a proxy marks as HTTPS. */
export const TRINO_PASSWORD = 'only-for-tests';

type Properties = Record<string, unknown>;

/** What the readers may see of a table goes by the start of its name. */
const RULES = {
  catalogs: [{ user: TRINO_USERS.writer, allow: 'all' }, { allow: 'read-only' }],
  schemas: [{ user: TRINO_USERS.writer, owner: true }],
  tables: [
    {
      user: TRINO_USERS.writer,
      privileges: ['SELECT', 'INSERT', 'DELETE', 'UPDATE', 'OWNERSHIP', 'GRANT_SELECT'],
    },
    { table: 'denied_.*', privileges: [] },
    { table: 'filtered_[^$]*', privileges: ['SELECT'], filter: 'id < 2' },
    { table: 'masked_[^$]*', privileges: ['SELECT'], columns: [{ name: 'v', mask: 'NULL' }] },
    { table: 'hidden_[^$]*', privileges: ['SELECT'], columns: [{ name: 'v', allow: false }] },
    { privileges: ['SELECT'] },
  ],
  catalog_session_properties: [{ user: TRINO_USERS.bare, allow: false }, { allow: true }],
  procedures: [{ user: TRINO_USERS.writer, privileges: ['EXECUTE', 'GRANT_EXECUTE'] }],
};

/** The text of each file under `etc`, for one node that keeps everything in `folder`. */
export function trinoConfig(
  folder: string,
  port: number,
  s3: S3Settings,
  metastore?: string,
): Record<string, string> {
  const files: Record<string, Properties> = {
    config: {
      coordinator: true,
      'node.environment': 'test',
      'node.id': 'only',
      'node.bind-ip': LOOPBACK,
      'node.internal-address': LOOPBACK,
      'http-server.http.port': port,
      'http-server.log.enabled': false,
      'http-server.process-forwarded': true,
      'http-server.authentication.type': 'PASSWORD',
      'http-server.authentication.allow-insecure-over-http': true,
      'internal-communication.shared-secret': randomBytes(32).toString('hex'),
      'discovery.uri': `http://${LOOPBACK}:${port}`,
      'web-ui.enabled': false,
      'hide-inaccessible-columns': true,
      'task.concurrency': 2,
      'task.min-writer-count': 1,
      'task.max-writer-count': 1,
    },
    'access-control': {
      'access-control.name': 'file',
      'security.config-file': join(folder, 'etc/rules.json'),
    },
    'password-authenticator': {
      'password-authenticator.name': 'file',
      'file.password-file': join(folder, 'etc/passwords'),
    },
    ...(metastore ? catalogsOn(metastore) : catalogs(folder, s3)),
  };
  const salt = randomBytes(16);
  const hash = pbkdf2Sync(TRINO_PASSWORD, salt, 1000, 32, 'sha1');
  return {
    ...Object.fromEntries(
      Object.entries(files).map(([name, values]) => [`${name}.properties`, lines(values)]),
    ),
    'rules.json': JSON.stringify(RULES),
    passwords: `${TRINO_USERS.reader}:1000:${salt.toString('hex')}:${hash.toString('hex')}`,
  };
}

/** All but `elsewhere` and `memory` serve one metastore. */
function catalogs(folder: string, s3: S3Settings): Record<string, Properties> {
  const stores = {
    'hive.metastore.catalog.dir': `file://${folder}/metastore`,
    'hive.s3.endpoint': s3.endpoint,
    'hive.s3.region': s3.region,
    'hive.s3.aws-access-key': s3.credentials.accessKeyId,
    'hive.s3.aws-secret-key': s3.credentials.secretAccessKey,
    'hive.s3.path-style-access': true,
    'hive.s3.ssl.enabled': false,
    'hive.dfs.replication': 1,
  };
  const iceberg = {
    ...stores,
    'connector.name': 'iceberg',
    'iceberg.catalog.type': 'TESTING_FILE_METASTORE',
    'iceberg.register-table-procedure.enabled': true,
  };
  const hive = {
    ...stores,
    'connector.name': 'hive',
    'hive.metastore': 'file',
    'hive.security': 'allow-all',
    'hive.storage-format': 'PARQUET',
    'hive.non-managed-table-writes-enabled': true,
    'hive.allow-register-partition-procedure': true,
  };
  return {
    'catalog/iceberg': iceberg,
    'catalog/hive': hive,
    'catalog/delta': {
      ...stores,
      'connector.name': 'delta_lake',
      'hive.metastore': 'file',
      'delta.enable-non-concurrent-writes': true,
      'delta.register-table-procedure.enabled': true,
    },
    'catalog/redirecting': { ...hive, 'hive.iceberg-catalog-name': 'iceberg' },
    'catalog/elsewhere': { ...iceberg, 'hive.metastore.catalog.dir': `file://${folder}/elsewhere` },
    'catalog/memory': { 'connector.name': 'memory' },
  };
}

function catalogsOn(metastore: string): Record<string, Properties> {
  const shared = { 'hive.metastore.uri': metastore };
  return {
    'catalog/iceberg': { ...shared, 'connector.name': 'iceberg' },
    'catalog/hive': { ...shared, 'connector.name': 'hive', 'hive.security': 'allow-all' },
  };
}

function lines(values: Properties): string {
  return Object.entries(values)
    .map((pair) => pair.join('='))
    .join('\n');
}
