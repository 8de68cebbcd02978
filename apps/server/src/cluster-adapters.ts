import type { KafkaSettings, Service, Topic } from '@twinlake/contracts';
import { TableEventFeed } from '@twinlake/messaging';
import {
  CONSUMED,
  KafkaBatchServer,
  KafkaConnection,
  KafkaFactLog,
  KafkaSetupError,
} from '@twinlake/messaging/kafka';
import { logFault } from '@twinlake/service';
import { postgresDriver, remoteStore, StoreError } from '@twinlake/store';
import type { Adapters } from './adapters.js';
import { KafkaDeadLetters } from './kafka-dead-letters.js';
import { NoDeadLetters } from './no-dead-letters.js';
import { StartError } from './start-error.js';

export interface Cluster {
  /** May be empty in a process that only serves the API. */
  brokers: readonly string[];
  /** Null in a process that only ingests. */
  database: string | null;
}

const TOPICS: Record<Service, readonly Topic[]> = {
  ingest: ['events', 'schemaChanges', 'facts', 'deadLetters'],
  detector: ['facts', 'duplicates', 'deadLetters'],
  verifier: ['facts'],
  notifier: ['duplicates', 'deadLetters'],
  api: [],
};

/** The detector reads its topic without joining its group. */
const MEMBERS = ['ingest', 'notifier'] as const;

/** How often the event stream looks for what a detector in another process has committed. */
const POLL_MILLIS = 100;

/** Kafka and PostgreSQL, each only if one of the services needs it. Neither has to be up yet. */
export function clusterAdapters(
  { brokers, database }: Cluster,
  services: readonly Service[],
  settings: KafkaSettings,
  migrations: string,
): Adapters {
  const topics = [...new Set(services.flatMap((service) => TOPICS[service]))];
  const kafka = new KafkaConnection(brokers, settings, logFault);
  const consumers = MEMBERS.filter((group) => services.includes(group)).map(
    (group) => new KafkaBatchServer(kafka, { group, topics: CONSUMED[group] }),
  );
  const store =
    database !== null && services.some((service) => service !== 'ingest')
      ? remoteStore(postgresDriver(database), migrations, logFault)
      : null;

  return {
    log: new KafkaFactLog(kafka),
    state: store && { store, feed: new TableEventFeed(store.events, POLL_MILLIS) },
    kafka: { publisher: kafka, consumers },
    deadLetters:
      brokers.length > 0
        ? new KafkaDeadLetters({ brokers, settings })
        : new NoDeadLetters('no-brokers'),
    obstacles: () => [
      topics.length > 0 ? kafka.obstacle() : null,
      store?.database.obstacle() ?? null,
      ...consumers.map((consumer) => consumer.obstacle()),
    ],
    async connect(signal) {
      if (topics.length > 0) await kafka.start(topics, signal).catch(asStartError);
    },
    async watch(signal) {
      await store?.watch(signal).catch(asStartError);
    },
    async close() {
      await Promise.all([kafka.close(), store?.close()]);
    },
  };
}

function asStartError(cause: unknown): never {
  const isSetup = cause instanceof KafkaSetupError || cause instanceof StoreError;
  throw isSetup ? new StartError(cause.message, { cause }) : cause;
}
