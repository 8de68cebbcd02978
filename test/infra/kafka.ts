import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { Kafka, logLevel } from 'kafkajs';
import { type CappedVolume, on } from './capped-volume.js';
import { Daemon, type ServerHandle } from './daemon.js';
import { freePort, LOOPBACK } from './free-port.js';
import { kafkaJars } from './jars.js';
import { javaProgram } from './programs.js';

const JVM_FLAGS = [
  '-Xms128m',
  '-Xmx512m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-Djava.net.preferIPv4Stack=true',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
];

const SINGLE_NODE = {
  'process.roles': 'broker,controller',
  'node.id': 1,
  'controller.listener.names': 'CONTROLLER',
  'inter.broker.listener.name': 'PLAINTEXT',
  'offsets.topic.replication.factor': 1,
  'offsets.topic.num.partitions': 1,
  'transaction.state.log.replication.factor': 1,
  'transaction.state.log.min.isr': 1,
  'group.initial.rebalance.delay.ms': 0,
  'broker.heartbeat.interval.ms': 500,
  'log.cleaner.dedupe.buffer.size': 2 ** 23,
  'log.index.size.max.bytes': 2 ** 20,
  // As on most production clusters, so that a test shows who creates a topic.
  'auto.create.topics.enable': false,
};

export interface KafkaOptions {
  /** More listeners, by name: `{ SECURE: 'SASL_SSL' }`. Each gets a free port on loopback. */
  listeners?: Record<string, 'PLAINTEXT' | 'SSL' | 'SASL_PLAINTEXT' | 'SASL_SSL'>;
  /** The `HOST:PORT` that clients are told for a listener, where it is not the listener's own. */
  advertised?: Record<string, string>;
  /** Where its data goes. */
  volume?: CappedVolume;
  /** These override the defaults. An authorizer must let `User:ANONYMOUS` be a super user. */
  properties?: Record<string, string | number | boolean>;
  /** For `kafka-storage format`, such as `--add-scram`. */
  formatArguments?: string[];
}

export interface KafkaHandle extends ServerHandle {
  /** The address of the plain listener, which every broker has. */
  brokers: string[];
  /** `HOST:PORT` of each listener, by name. */
  addresses: Record<string, string>;
  /** An orderly shutdown, which keeps the data. */
  shutDown(): Promise<void>;
}

/** Starts one Apache Kafka node in KRaft mode, and waits until it answers. */
export async function startKafka(options: KafkaOptions = {}): Promise<KafkaHandle> {
  const java = javaProgram();
  const jvm = [...JVM_FLAGS, '-cp', (await kafkaJars()).join(delimiter)];
  const protocols = { PLAINTEXT: 'PLAINTEXT', CONTROLLER: 'PLAINTEXT', ...options.listeners };
  const addresses: Record<string, string> = {};
  for (const name of Object.keys(protocols)) addresses[name] = `${LOOPBACK}:${await freePort()}`;
  const brokers = [addresses.PLAINTEXT];

  const folder = await mkdtemp(join(tmpdir(), 'twinlake-kafka-'));
  const file = join(folder, 'server.properties');
  const { volume } = options;
  const [program, args] = on(volume, java, [...jvm, 'kafka.Kafka', file]);
  const daemon = new Daemon({
    name: 'Kafka',
    program,
    args,
    probe: () => askForBrokers(brokers),
    quitSignal: 'SIGKILL',
  });
  async function stop() {
    await daemon.end();
    await rm(folder, { recursive: true, force: true });
  }

  const properties = {
    ...SINGLE_NODE,
    'log.dirs': join(volume?.folder ?? folder, 'data'),
    'controller.quorum.voters': `1@${addresses.CONTROLLER}`,
    listeners: pairs(addresses, '://').join(','),
    'advertised.listeners': pairs({ ...addresses, ...options.advertised }, '://').join(','),
    'listener.security.protocol.map': pairs(protocols, ':').join(','),
    ...options.properties,
  };
  const clusterId = randomBytes(16).toString('base64url');
  const format = ['kafka.tools.StorageTool', 'format', `--cluster-id=${clusterId}`, '-c', file];
  try {
    await writeFile(file, pairs(properties, '=').join('\n'));
    const formatting = [...jvm, ...format, ...(options.formatArguments ?? [])];
    await promisify(execFile)(...on(volume, java, formatting));
    await daemon.start();
  } catch (fault) {
    await stop();
    throw fault;
  }
  return {
    brokers,
    addresses,
    stop,
    shutDown: () => daemon.end('SIGTERM'),
    kill: () => daemon.end(),
    restart: () => daemon.end().then(() => daemon.start()),
    log: () => daemon.log,
  };
}

function pairs(values: object, separator: string): string[] {
  return Object.entries(values).map((pair) => pair.join(separator));
}

async function askForBrokers(brokers: string[]): Promise<void> {
  const admin = new Kafka({ brokers, logLevel: logLevel.NOTHING, retry: { retries: 0 } }).admin();
  try {
    await admin.connect();
    const cluster = await admin.describeCluster();
    if (cluster.brokers.length === 0) throw new Error('The broker has not joined its cluster');
  } finally {
    await admin.disconnect();
  }
}
