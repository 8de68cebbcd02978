import type { Cluster } from 'kafkajs';
import { Channel } from './channel.js';
import { asSetupError, explainDenial, KafkaSetupError, unavailable } from './faults.js';
import { REQUEST_MILLIS, type Endpoint } from './kafka-client.js';
import { OffsetSet } from './offset-set.js';
import { edgeOf, readBookmarks, writeBookmarks, type Positions } from './offsets.js';
import { toStoredLetter, type StoredLetter } from './stored-letter.js';
import { TopicReader } from './topic-reader.js';
import { exists } from './topic-setup.js';

const CONNECT_MILLIS = 8000;

/**
 * The dead letters as they were when it was opened. Which of them were replayed is noted beside the
 * offsets of a group that has no members. It waits out no outage: its methods throw a
 * KafkaUnavailable or a KafkaSetupError.
 */
export class DeadLetterTopic {
  private readonly channel: Channel<Cluster>;
  private readonly topic: string;
  private readonly group: string;
  private readonly replayed = new Map<number, OffsetSet>();
  private starts: Positions = new Map();
  private ends: Positions = new Map();

  constructor(readonly endpoint: Endpoint) {
    this.channel = new Channel(endpoint, (client) => client.cluster());
    this.topic = endpoint.settings.topics.deadLetters;
    this.group = `${endpoint.settings.groups.ingest}.replay`;
  }

  async open(): Promise<void> {
    const { topic, group } = this;
    if (!(await this.ask((cluster) => exists(cluster, topic), CONNECT_MILLIS))) {
      throw new KafkaSetupError(
        `The Kafka topic ${topic} does not exist. Give the same --config as to the services`,
      );
    }
    await this.ask(async (cluster) => {
      this.starts = await edgeOf(cluster, topic, 'start');
      this.ends = await edgeOf(cluster, topic, 'end');
      for (const { partition, metadata } of await readBookmarks(cluster, group, topic)) {
        this.replayed.set(partition, new OffsetSet(metadata ?? ''));
      }
    });
  }

  /** Whether the id names a place that the topic still has. */
  covers(id: string): boolean {
    const [partition = NaN, offset = NaN] = id.split(':').map(Number);
    return (this.starts.get(partition) ?? 0) <= offset && offset < (this.ends.get(partition) ?? 0);
  }

  /** Offsets that the topic spans. */
  get size(): number {
    return [...this.ends].reduce((sum, [at, end]) => sum + end - (this.starts.get(at) ?? 0), 0);
  }

  /** The last few of each partition. */
  newest(count: number): AsyncIterable<StoredLetter[]> {
    return this.read((partition) => (this.ends.get(partition) ?? 0) - count);
  }

  /** With ids, it skips what lies before them. */
  letters(ids: ReadonlySet<string> | null = null): AsyncIterable<StoredLetter[]> {
    const places = [...(ids ?? [])].map((id) => id.split(':').map(Number));
    return this.read((partition) =>
      places.reduce(
        (first, [at, offset = 0]) => (at === partition ? Math.min(first, offset) : first),
        ids ? Infinity : 0,
      ),
    );
  }

  /** Letters written since `open` are left out, so one that is replayed and dies again is too. */
  private async *read(from: (partition: number) => number): AsyncIterable<StoredLetter[]> {
    const { ends } = this;
    const positions = new Map(
      Array.from(this.starts, ([at, start]) => [
        at,
        Math.max(start, Math.min(from(at), ends.get(at) ?? 0)),
      ]),
    );
    let reader: TopicReader | undefined;
    while ([...positions].some(([partition, next]) => next < (ends.get(partition) ?? 0))) {
      const records = await this.ask((cluster) => {
        reader ??= new TopicReader(cluster, this.topic, positions);
        return reader.read();
      });
      yield records
        .filter(({ partition, offset }) => Number(offset) < (ends.get(partition) ?? 0))
        .map((record) => {
          const wasReplayed = this.replayedIn(record.partition).has(Number(record.offset));
          return toStoredLetter(record, wasReplayed);
        });
    }
  }

  async markReplayed(letters: readonly StoredLetter[]): Promise<void> {
    if (letters.length === 0) return;
    for (const { record } of letters) this.replayedIn(record.partition).add(Number(record.offset));
    const bookmarks = [...this.replayed].map(([partition, offsets]) => ({
      partition,
      offset: String(offsets.firstMissing(this.starts.get(partition) ?? 0)),
      metadata: offsets.toString(),
    }));
    await this.ask((cluster) => writeBookmarks(cluster, this.group, this.topic, bookmarks));
  }

  close(): void {
    this.channel.close();
  }

  private replayedIn(partition: number): OffsetSet {
    const offsets = this.replayed.get(partition) ?? new OffsetSet();
    this.replayed.set(partition, offsets);
    return offsets;
  }

  private async ask<Answer>(
    question: (cluster: Cluster) => Promise<Answer>,
    millis = REQUEST_MILLIS,
  ): Promise<Answer> {
    try {
      return await this.channel.use(millis, question);
    } catch (fault) {
      const setupError = asSetupError(explainDenial(fault, this.group, [this.topic]));
      if (setupError) throw setupError;
      throw unavailable(fault);
    }
  }
}
