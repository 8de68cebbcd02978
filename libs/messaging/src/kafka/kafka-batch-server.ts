import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { topicsByName, type KafkaSettings, type Topic } from '@twinlake/contracts';
import { isObservable, lastValueFrom } from 'rxjs';
import type { IncomingMessage } from '../topic-messages.js';
import { KafkaSetupError, KafkaUnavailable } from './faults.js';
import { lagOf } from './group-lag.js';
import { GroupMember } from './group-member.js';
import type { KafkaConnection } from './kafka-connection.js';
import { backOff } from './waiting.js';

/** Batches that are handled together share their requests to Kafka. */
const CONCURRENT_PARTITIONS = 8;

/**
 * A Nest transport that gives `@EventPattern(topic)` handlers a batch of one partition's messages.
 * A batch is committed after its handler resolves, and is tried again for as long as that throws.
 */
export class KafkaBatchServer extends Server implements CustomTransportStrategy {
  private readonly group: string;
  private readonly topics: ReadonlyMap<string, Topic>;
  private readonly closing = new AbortController();
  /** The partitions whose batch has failed. Only the first of them is reported. */
  private readonly failing = new Set<string>();
  private running: Promise<void> | null = null;
  private trouble: string | null;

  constructor(
    private readonly connection: KafkaConnection,
    options: { group: keyof KafkaSettings['groups']; topics: readonly Topic[] },
  ) {
    super();
    this.group = connection.settings.groups[options.group];
    this.topics = topicsByName(connection.settings, options.topics);
    this.trouble = this.outsideGroup();
  }

  obstacle(): string | null {
    return this.trouble;
  }

  /** In an outage the lag is unknown, and NaN. */
  lags(): Promise<{ group: string; topic: string; messages: number }[]> {
    const { connection, group } = this;
    const measure = (topic: string): Promise<number> =>
      connection.query((cluster) => lagOf(cluster, group, topic).catch(() => NaN)).catch(() => NaN);
    return Promise.all(
      [...this.topics.keys()].map(async (topic) => ({
        group,
        topic,
        messages: await measure(topic),
      })),
    );
  }

  /** Calls back at once, and joins the group when Kafka is there. */
  listen(callback: () => void): void {
    this.running ??= this.consume(this.closing.signal);
    callback();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.running;
    this.trouble = this.outsideGroup();
  }

  on(): never {
    throw new Error('This transport emits no events');
  }

  unwrap(): never {
    throw new Error('This transport does not give out its client');
  }

  private async consume(signal: AbortSignal): Promise<void> {
    const { connection, group } = this;
    const streak = connection.failureStreak(`The group ${group} cannot consume`);
    const member = new GroupMember(
      connection,
      {
        group,
        topics: [...this.topics.keys()],
        fromBeginning: true,
        concurrency: CONCURRENT_PARTITIONS,
        handle: (messages, giveUp) => this.handleUntilDone(messages, giveUp),
      },
      {
        joined: () => {
          this.trouble = null;
        },
        fetched: () => {
          streak.succeeded();
        },
        failed: async (fault) => {
          this.trouble = fault instanceof KafkaSetupError ? fault.message : this.outsideGroup();
          await streak.failed(fault, signal);
          await connection.ready(signal);
        },
      },
    );
    await connection.ready(signal);
    await member.run(signal);
  }

  private async handleUntilDone(batch: IncomingMessage[], signal: AbortSignal): Promise<boolean> {
    const [first] = batch;
    if (!first) return true;
    const source = `${first.topic}, partition ${first.partition}`;
    for (let failures = 1; !signal.aborted; failures += 1) {
      try {
        await this.dispatch(first.topic, batch);
        this.failing.delete(source);
        return true;
      } catch (fault) {
        // The connection reports an outage, though it may take a few seconds to notice one.
        const isOutage =
          fault instanceof KafkaUnavailable &&
          (failures < 3 || this.connection.obstacle() !== null);
        if (!isOutage) this.reportFailure(source, fault);
        await backOff(failures, signal);
      }
    }
    this.failing.delete(source);
    return false;
  }

  private reportFailure(source: string, fault: unknown): void {
    if (this.failing.size === 0) {
      this.connection.report(`A batch from ${source} failed, and is being tried again`, fault);
    }
    this.failing.add(source);
  }

  /** Nest hands back a handler's error as an observable that fails. */
  private async dispatch(name: string, batch: IncomingMessage[]): Promise<void> {
    const handler = this.getHandlerByPattern(this.topics.get(name) ?? name);
    if (!handler) throw new Error(`No handler takes the topic ${name}`);
    const result: unknown = await handler(batch);
    if (isObservable(result)) await lastValueFrom(result, { defaultValue: undefined });
  }

  private outsideGroup(): string {
    return `Not in the Kafka group ${this.group}`;
  }
}
