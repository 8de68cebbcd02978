import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { startMetastore } from '../infra/catalog-servers.js';
import { icebergCatalog, sparkEnv } from '../infra/spark.js';
import { startTrino, type TrinoHandle } from '../infra/trino.js';
import { scratchFolder, twinlake } from '../support/cli.js';

/** One Hive Metastore that Spark and Trino share, with its warehouse on local disk. */
export function useLakehouse() {
  const scratch = scratchFolder();
  const endings: (() => Promise<void>)[] = [];
  const lake = {
    scratch,
    warehouse: join(scratch.path, 'warehouse'),
    metastore: '',
    trino: undefined as unknown as TrinoHandle,
    /** What OpenLineage calls the Metastore, and Trino. */
    hive: () => lake.metastore.replace('thrift', 'hive'),
    trinos: () => lake.trino.url.replace('http', 'trino'),
    sparkCatalog: () =>
      icebergCatalog('lake', { metastore: lake.metastore, warehouse: `file://${lake.warehouse}` }),
    /** It rejects unless the command ends with status 0. */
    async run(...args: string[]) {
      const { status, stdout, stderr } = await twinlake(args, { env: sparkEnv() });
      if (status !== 0) throw new Error(`twinlake ${args[0]} ended with ${status}: ${stderr}`);
      return stdout;
    },
    promote: async (bronze: string, table: string, key: string, ...more: string[]) =>
      JSON.parse(
        await lake.run(...lake.promoting(bronze, table, key), '--format', 'json', ...more),
      ),
    promoting: (bronze: string, table: string, key: string) => [
      'promote',
      bronze,
      '--table',
      table,
      '--key',
      key,
      '--metastore',
      lake.metastore,
    ],
  };
  beforeAll(async () => {
    await mkdir(lake.warehouse);
    const metastore = await startMetastore(lake.warehouse);
    endings.push(metastore.stop);
    lake.metastore = metastore.url;
    lake.trino = await startTrino(undefined, metastore.url);
    endings.push(lake.trino.stop);
  });
  afterAll(() => Promise.all(endings.map((end) => end())));
  return lake;
}

export type Lakehouse = ReturnType<typeof useLakehouse>;
