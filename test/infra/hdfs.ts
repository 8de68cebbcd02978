import { access, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Daemon } from './daemon.js';
import { freePort, LOOPBACK } from './free-port.js';
import { jarsOf } from './jars.js';
import { trinoPrefix } from './programs.js';

const JVM_FLAGS = [
  '-Xmx256m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-Djava.net.preferIPv4Stack=true',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
];

/** Starts Hadoop's name node and one data node in a single process, all on loopback. */
export async function startHdfs(): Promise<{ url: string; stop(): Promise<void> }> {
  const jars = await jarsOf('hdfs');
  const port = await freePort();
  const folder = await mkdtemp(join(tmpdir(), 'twinlake-hdfs-'));
  const daemon = new Daemon({
    name: 'HDFS',
    // This Hadoop does not run on Java 23 or later, and Trino comes with 17.
    program: join(trinoPrefix(), 'bin/java'),
    args: [
      ...[...JVM_FLAGS, `-Djava.io.tmpdir=${folder}`, '-cp', jars.join(delimiter)],
      ...['org.apache.hadoop.test.MiniDFSClusterManager', '-format', '-nnport', String(port)],
      ...['-writeDetails', 'ready', '-D', 'dfs.permissions.enabled=false'],
    ],
    options: { cwd: folder },
    probe: () => access(join(folder, 'ready')),
    quitSignal: 'SIGKILL',
  });
  async function stop() {
    await daemon.end();
    await rm(folder, { recursive: true, force: true });
  }
  await daemon.start().catch(async (fault) => {
    await stop();
    throw fault;
  });
  return { url: `hdfs://${LOOPBACK}:${port}`, stop };
}
