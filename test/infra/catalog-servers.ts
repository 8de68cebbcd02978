import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { inCheckout } from './checkout.js';
import { Daemon } from './daemon.js';
import { freePort, LOOPBACK } from './free-port.js';
import { jarsOf } from './jars.js';
import { trinoPrefix } from './programs.js';
import { sparkHome } from './spark.js';

const JVM_FLAGS = [
  '-Xmx512m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-Djava.net.preferIPv4Stack=true',
];

export interface CatalogServer {
  url: string;
  stop(): Promise<void>;
}

/** Hive 2.3's Metastore, from Spark's jars, on Derby. */
export async function startMetastore(warehouse: string): Promise<CatalogServer> {
  const flags = [
    `-Dhive.metastore.warehouse.dir=file://${warehouse}`,
    '-Dhive.metastore.schema.verification=false',
    '-Ddatanucleus.schema.autoCreateAll=true',
    ...['java.net', 'java.nio'].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
  ];
  const { port, stop } = await startJava('LoopbackMetastore', flags, [], []);
  return { url: `thrift://${LOOPBACK}:${port}`, stop };
}

export async function startIcebergRest(warehouse: string): Promise<CatalogServer> {
  const { port, stop } = await startJava('LoopbackIcebergRest', [], await jarsOf('iceberg-rest'), [
    `file:${warehouse}`,
  ]);
  return { url: `http://${LOOPBACK}:${port}`, stop };
}

async function startJava(name: string, flags: string[], jars: string[], given: string[]) {
  const port = await freePort();
  const cwd = await mkdtemp(join(tmpdir(), 'twinlake-catalog-'));
  const folder = join(sparkHome(), 'jars');
  const sparks = (await readdir(folder)).filter((jar) => !/^(iceberg|aws-java)/.test(jar));
  const classes = [...jars, ...sparks.map((jar) => join(folder, jar))].join(delimiter);
  const daemon = new Daemon({
    name,
    program: join(trinoPrefix(), 'bin/java'),
    args: [
      ...[...JVM_FLAGS, ...flags, `-Djava.io.tmpdir=${cwd}`, '-cp', classes],
      ...[inCheckout(`test/infra/${name}.java`), String(port), ...given],
    ],
    options: { cwd },
    async probe() {
      const socket = connect(port, LOOPBACK);
      await once(socket, 'connect').finally(() => socket.destroy());
    },
    quitSignal: 'SIGKILL',
  });
  async function stop() {
    await daemon.end();
    await rm(cwd, { recursive: true, force: true });
  }
  await daemon.start().catch(async (fault) => {
    await stop();
    throw fault;
  });
  return { port, stop };
}
