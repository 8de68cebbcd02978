import { randomBytes } from 'node:crypto';
import { type Admin, CompressionTypes, Kafka, logLevel, Partitioners } from 'kafkajs';
import { DEFAULT_KAFKA, type KafkaSettings } from '@twinlake/contracts';
import { noDelay } from './no-delay.js';

const EVENTS_A_REQUEST = 120;

export function uniqueKafkaSettings(): KafkaSettings {
  const prefix = `test-${randomBytes(6).toString('hex')}-`;
  function prefixed<Names extends object>(names: Names): Names {
    const entries = Object.entries(names).map(([key, name]) => [key, prefix + name]);
    return Object.fromEntries(entries);
  }
  const { topics, groups } = DEFAULT_KAFKA;
  return { ...DEFAULT_KAFKA, topics: prefixed(topics), groups: prefixed(groups) };
}

function kafkaClient(brokers: string[]): Kafka {
  return new Kafka({ brokers, logLevel: logLevel.NOTHING, socketFactory: noDelay });
}

export async function withAdmin<T>(brokers: string[], use: (admin: Admin) => Promise<T>) {
  const admin = kafkaClient(brokers).admin();
  await admin.connect();
  try {
    return await use(admin);
  } finally {
    await admin.disconnect();
  }
}

/** Deletes those of the topics that exist. */
export function deleteTopics(brokers: string[], names: string[]): Promise<void> {
  return withAdmin(brokers, async (admin) => {
    const topics = (await admin.listTopics()).filter((topic) => names.includes(topic));
    if (topics.length > 0) await admin.deleteTopics({ topics, timeout: 30_000 });
  });
}

export function createTopic(brokers: string[], topic: string, numPartitions: number) {
  return withAdmin(brokers, (admin) => admin.createTopics({ topics: [{ topic, numPartitions }] }));
}

/** How many messages each partition has ever had. */
export async function endOffsets(brokers: string[], topic: string): Promise<number[]> {
  const partitions = await withAdmin(brokers, (admin) => admin.fetchTopicOffsets(topic));
  return partitions.sort((a, b) => a.partition - b.partition).map(({ high }) => Number(high));
}

/** How many of the topic's messages the group has not committed. */
export async function lag(brokers: string[], groupId: string, topic: string): Promise<number> {
  const ends = await endOffsets(brokers, topic);
  const [{ partitions }] = await withAdmin(brokers, (admin) =>
    admin.fetchOffsets({ groupId, topics: [topic] }),
  );
  const behind = partitions.map(({ partition, offset }) => ends[partition] - Math.max(0, +offset));
  return behind.reduce((sum, count) => sum + count, 0);
}

/** Messages have no key, so they are dealt to the partitions in turn. */
export async function connectedProducer(brokers: string[]) {
  const createPartitioner = Partitioners.DefaultPartitioner;
  const producer = kafkaClient(brokers).producer({ createPartitioner });
  await producer.connect();
  return producer;
}

export async function produceEvents(brokers: string[], topic: string, events: readonly object[]) {
  const producer = await connectedProducer(brokers);
  try {
    for (let start = 0; start < events.length; start += EVENTS_A_REQUEST) {
      const some = events.slice(start, start + EVENTS_A_REQUEST);
      const messages = some.map((event) => ({ value: JSON.stringify(event) }));
      await producer.send({ topic, messages, compression: CompressionTypes.GZIP });
    }
  } finally {
    await producer.disconnect();
  }
}

/** Follows the topic from its start in a new group, as any subscriber would. Gives a way to stop. */
export async function follow(
  brokers: string[],
  topic: string,
  receive: (value: string, key: string | undefined) => void,
): Promise<() => Promise<void>> {
  const groupId = `test-${randomBytes(6).toString('hex')}`;
  const consumer = kafkaClient(brokers).consumer({ groupId, maxWaitTimeInMs: 250 });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({
    autoCommit: false,
    async eachBatch({ batch }) {
      for (const { value, key } of batch.messages) receive(String(value), key?.toString());
    },
  });
  return () => consumer.disconnect();
}
