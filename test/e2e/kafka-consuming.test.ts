import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { LIMITS, type KafkaSettings } from '@twinlake/contracts';
import { MessageTooLarge, type FactBatch, type Offsets } from '@twinlake/messaging';
import { KafkaFactLog, subscribe, type Subscription } from '@twinlake/messaging/kafka';
import { createTopic, deleteTopics, endOffsets, lag, withAdmin } from '../infra/topics.js';
import { until } from '../infra/until.js';
import { describeWithCluster } from '../support/cluster.js';
import { connect, NEVER, readTopic, serve, textsOf } from '../support/kafka-links.js';

const SESSION_MILLIS = 10_000;

describeWithCluster('Kafka', (cluster) => {
  async function start(
    settings: KafkaSettings = { ...cluster().newKafkaSettings(), partitions: 1 },
  ) {
    const { brokers } = cluster();
    const { groups, topics } = settings;
    async function members() {
      const found = await withAdmin(brokers, (admin) => admin.describeGroups([groups.ingest]));
      return found.groups[0].members.map(({ memberId }) => memberId);
    }
    const uncommitted = () => lag(brokers, groups.ingest, topics.events);
    return { ...(await connect(brokers, settings)), brokers, settings, members, uncommitted };
  }

  describe('a batch server', () => {
    it('starts a new group from the earliest offset, and commits', async () => {
      const { connection, send, uncommitted, reports } = await start();
      await send('events', 'a', 'b');
      const seen: string[] = [];
      serve(connection, (values) => seen.push(...values));
      await until('both messages', () => seen.length === 2);
      await until('the commit', async () => (await uncommitted()) === 0);
      expect([seen, reports]).toEqual([['a', 'b'], []]);
    });

    it('keeps its membership under a handler that outlasts the session timeout', async () => {
      const { connection, send, members, uncommitted } = await start();
      const seen: string[] = [];
      await serve(connection, async (values) => {
        await sleep(SESSION_MILLIS + 3000);
        seen.push(...values);
      }).joined();
      const before = await members();
      await send('events', 'slow');
      await until('the commit', async () => (await uncommitted()) === 0);
      expect([seen, await members()]).toEqual([['slow'], before]);
    });

    it('gives a throwing handler the same batch again, and reports it once', async () => {
      const { connection, send, uncommitted, reports } = await start();
      await send('events', 'a');
      const seen: string[] = [];
      let isBroken = true;
      serve(connection, (values) => {
        if (isBroken && seen.push(...values)) throw new Error('no database');
      });
      await until('five tries', () => seen.length >= 5);
      expect([new Set(seen), await uncommitted()]).toEqual([new Set(['a']), 1]);
      isBroken = false;
      await until('the commit', async () => (await uncommitted()) === 0);
      expect(reports).toEqual([expect.stringContaining('no database')]);
    });

    it('lets the group rebalance while its handler is failing', async () => {
      const { connection, send, members } = await start();
      await send('events', 'a');
      let tries = 0;
      serve(connection, () => Promise.reject(new Error(`try ${++tries}`)));
      await until('a failure', () => tries > 0);
      const [first] = await members();
      await serve(connection, () => Promise.reject(new Error('the same'))).joined();
      expect(await members()).toEqual(expect.arrayContaining([first]));
    });

    it('finishes and commits the batch in hand at shutdown, and leaves the group', async () => {
      const { connection, send, members, uncommitted } = await start();
      await send('events', 'a');
      const steps: string[] = [];
      const { server } = serve(connection, async () => {
        steps.push('begun');
        await sleep(1500);
        steps.push('finished');
      });
      await until('the handler', () => steps.length > 0);
      await server.close();
      expect([steps, await uncommitted(), await members()]).toEqual([['begun', 'finished'], 0, []]);
    });
  });

  describe('publishing', () => {
    it('keeps the order of concurrent messages', async () => {
      const { connection, send } = await start();
      const values = [...Array(3000).keys()].map(String);
      await Promise.all(values.map((value) => send('duplicates', value)));
      expect(textsOf(await readTopic(connection, 'duplicates', 3000))).toEqual(values);
    });

    it('carries a message of the largest size', async () => {
      const { connection } = await start();
      const value = Buffer.alloc(LIMITS.eventBytes, 'lineage');
      randomBytes(10_000_000).copy(value);
      await connection.publish('deadLetters', [{ value }]);
      const [message] = await readTopic(connection, 'deadLetters', 1);
      expect(message.value?.equals(value)).toBe(true);
    });

    it('refuses only the message that its topic will not take', async () => {
      const settings = cluster().newKafkaSettings();
      const configEntries = [{ name: 'max.message.bytes', value: '2000' }];
      const topics = [{ topic: settings.topics.duplicates, configEntries }];
      await withAdmin(cluster().brokers, (admin) => admin.createTopics({ topics }));
      const { connection, send } = await start(settings);
      const values = ['a'.repeat(1500), 'b'.repeat(3000), 'c'.repeat(1500)];
      const outcomes = values.map((value) => send('duplicates', value).catch((fault) => fault));
      expect(await Promise.all(outcomes)).toEqual([
        undefined,
        expect.any(MessageTooLarge),
        undefined,
      ]);
      expect(textsOf(await readTopic(connection, 'duplicates', 2))).toEqual([values[0], values[2]]);
    });
  });

  describe('a subscription', () => {
    it('starts at the end, then misses nothing and repeats only an unfinished batch', async () => {
      const { brokers, settings, send } = await start();
      const group = settings.groups.notifier;
      async function firstBatch(options: Partial<Subscription> = {}) {
        const from = { topic: 'duplicates', group, fromBeginning: false, signal: NEVER } as const;
        for await (const batch of subscribe(brokers, settings, { ...from, ...options })) {
          return textsOf(batch);
        }
        return [];
      }
      await send('duplicates', 'old');
      const quiet = new AbortController();
      expect(await firstBatch({ signal: quiet.signal, onJoin: () => quiet.abort() })).toEqual([]);
      await send('duplicates', 'meanwhile');
      expect(await firstBatch()).toEqual(['meanwhile']);

      const stopping = new AbortController();
      const from = { topic: 'duplicates', group, fromBeginning: false } as const;
      for await (const batch of subscribe(brokers, settings, {
        ...from,
        signal: stopping.signal,
      })) {
        expect(textsOf(batch)).toEqual(['meanwhile']);
        stopping.abort();
      }
      await send('duplicates', 'new');
      expect(await firstBatch()).toEqual(['new']);
    });
  });

  describe('the fact log', () => {
    const parsed = [{ kind: 'clock' as const, at: 1 }];
    const facts = (...times: number[]) =>
      times.map((receivedAt) => ({ receivedAt, format: 1, facts: JSON.stringify(parsed), parsed }));

    /** Reads to the log's end, and then aborts. */
    async function drain(log: KafkaFactLog, after: Offsets) {
      const end = JSON.stringify(await log.end());
      const stopping = new AbortController();
      const batches: FactBatch[] = [];
      for await (const batch of log.consume(after, stopping.signal)) {
        batches.push(batch);
        if (JSON.stringify(batch.offsets) === end) stopping.abort();
      }
      return batches.flatMap(({ messages }) => messages.map(({ receivedAt }) => receivedAt));
    }

    it('resumes from the given offsets, whatever the group has committed', async () => {
      const { connection, brokers, settings } = await start();
      const log = new KafkaFactLog(connection);
      const times = [...Array(2500).keys()];
      expect(await log.end()).toEqual({});
      await log.append(facts(...times));
      expect(await drain(log, {})).toEqual(times);
      await log.acknowledge({ 0: 2500 });
      const { groups, topics } = settings;
      await until('no lag', async () => (await lag(brokers, groups.detector, topics.facts)) === 0);
      expect(await drain(log, { 0: 2498 })).toEqual([2498, 2499]);
    });

    it('reads every partition, while a predecessor is still reading', async () => {
      const settings = cluster().newKafkaSettings();
      await createTopic(cluster().brokers, settings.topics.facts, 3);
      const log = new KafkaFactLog((await start(settings)).connection);
      await log.append(facts(1, 2, 3, 4, 5, 6));
      const frozen = log.consume({}, NEVER)[Symbol.asyncIterator]();
      await frozen.next();
      expect(await log.end()).toEqual({ 0: 2, 1: 2, 2: 2 });
      expect((await drain(log, {})).sort()).toEqual([1, 2, 3, 4, 5, 6]);
      await frozen.return?.();
    });

    it('reports what retention has deleted, and goes on from the earliest', async () => {
      const { connection, brokers, settings, reports } = await start();
      const log = new KafkaFactLog(connection);
      await log.append(facts(1, 2, 3, 4));
      const cut = { topic: settings.topics.facts, partitions: [{ partition: 0, offset: '3' }] };
      await withAdmin(brokers, async (admin) => {
        await admin.fetchTopicOffsets(cut.topic);
        await admin.deleteTopicRecords(cut);
      });
      expect(await drain(log, { 0: 1 })).toEqual([4]);
      expect(reports).toEqual([expect.stringContaining('2 messages of facts were deleted')]);
    });

    it('makes a deleted topic again, and starts over', async () => {
      const { connection, brokers, settings, reports } = await start();
      const log = new KafkaFactLog(connection);
      await log.append(facts(1, 2, 3));
      const batches = log.consume({}, NEVER)[Symbol.asyncIterator]();
      expect((await batches.next()).value.offsets).toEqual({ 0: 3 });
      await deleteTopics(brokers, [settings.topics.facts]);
      expect((await batches.next()).value).toEqual({ messages: [], offsets: {} });
      await log.append(facts(4));
      expect((await batches.next()).value).toEqual({ messages: facts(4), offsets: { 0: 1 } });
      expect(reports).toContainEqual(expect.stringContaining('was recreated'));
      await batches.return?.();
    });

    it('sends what is no message of facts to the dead letters', async () => {
      const { connection, brokers, settings, send } = await start();
      const log = new KafkaFactLog(connection);
      await send('facts', 'stray');
      await log.append([...facts(1), { receivedAt: 2, format: 1, facts: '[null]' }]);
      expect(await drain(log, {})).toEqual([1]);
      expect(await endOffsets(brokers, settings.topics.deadLetters)).toEqual([2]);
      expect(textsOf(await readTopic(connection, 'deadLetters', 2))).toEqual(['stray', '[null]']);
    });
  });
});
