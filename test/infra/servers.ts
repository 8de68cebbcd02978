import { kafkaJars } from './jars.js';
import { type KafkaHandle, startKafka } from './kafka.js';
import { type PostgresHandle, startPostgres } from './postgres.js';
import { javaProgram, postgresFolder } from './programs.js';

export interface Addresses {
  brokers: string[];
  databaseUrl: string;
}

export interface Servers extends Addresses {
  stop(): Promise<void>;
}

export interface OwnServers extends Servers {
  kafka: KafkaHandle;
  postgres: PostgresHandle;
}

export const KAFKA_NEEDS = [javaProgram, kafkaJars];
export const OWN_SERVERS_NEEDS = [...KAFKA_NEEDS, postgresFolder];

/** What `givenOrStarted` needs from this machine. */
export function serversNeeds(): (() => unknown)[] {
  const { KAFKA_BROKERS, DATABASE_URL } = process.env;
  return [...(KAFKA_BROKERS ? [] : KAFKA_NEEDS), ...(DATABASE_URL ? [] : [postgresFolder])];
}

export async function startServers(): Promise<OwnServers> {
  const postgres = await startPostgres();
  const kafka = await startKafka().catch(async (fault) => {
    await postgres.stop();
    throw fault;
  });
  async function stop() {
    await Promise.all([kafka.stop(), postgres.stop()]);
  }
  return { kafka, postgres, brokers: kafka.brokers, databaseUrl: postgres.url, stop };
}

/** The servers that KAFKA_BROKERS and DATABASE_URL name. One that is not named is started. */
export async function givenOrStarted(): Promise<Servers> {
  const { KAFKA_BROKERS, DATABASE_URL } = process.env;
  const stop = async () => {};
  if (KAFKA_BROKERS) {
    const brokers = KAFKA_BROKERS.split(',').map((broker) => broker.trim());
    const postgres = DATABASE_URL ? { url: DATABASE_URL, stop } : await startPostgres();
    return { brokers, databaseUrl: postgres.url, stop: postgres.stop };
  }
  if (!DATABASE_URL) return startServers();
  const kafka = await startKafka();
  return { brokers: kafka.brokers, databaseUrl: DATABASE_URL, stop: kafka.stop };
}
