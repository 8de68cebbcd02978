import { HttpStatus } from '@nestjs/common';
import { DeadLetters } from '@twinlake/api';
import type { KafkaSettings } from '@twinlake/contracts';
import type { DeadLetterList, Replay } from '@twinlake/contracts/console';
import {
  DeadLetterTopic,
  KafkaSetupError,
  KafkaUnavailable,
  replayDeadLetters,
} from '@twinlake/messaging/kafka';
import { Refusal } from '@twinlake/service';
import pLimit from 'p-limit';

/** Connects for each request, so that an API which is never asked needs no broker. */
export class KafkaDeadLetters extends DeadLetters {
  private readonly inTurn = pLimit(1);

  constructor(private readonly endpoint: { brokers: readonly string[]; settings: KafkaSettings }) {
    super();
  }

  newest(count: number): Promise<DeadLetterList> {
    return this.withTopic(async (topic) => {
      const letters: DeadLetterList['letters'] = [];
      for await (const batch of topic.newest(count)) {
        for (const { id, status, origin, reason, bytes, record } of batch) {
          const at = new Date(record.timestamp).toISOString();
          letters.push({ id, status, at, origin, reason, bytes });
        }
      }
      letters.reverse().sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
      return { source: 'kafka', total: topic.size, letters: letters.slice(0, count) };
    });
  }

  /** One at a time, so that a second press finds the letters marked as replayed. */
  replay(ids: readonly string[] | null): Promise<Replay> {
    return this.inTurn(() =>
      this.withTopic((topic) => {
        const unknown = ids?.find((id) => !topic.covers(id));
        if (unknown)
          throw new Refusal(HttpStatus.NOT_FOUND, `No dead letter has the id ${unknown}`);
        return replayDeadLetters(topic, { ids: ids && new Set(ids), again: false });
      }),
    );
  }

  private async withTopic<Result>(
    work: (topic: DeadLetterTopic) => Promise<Result>,
  ): Promise<Result> {
    const topic = new DeadLetterTopic(this.endpoint);
    try {
      await topic.open();
      return await work(topic);
    } catch (fault) {
      if (fault instanceof KafkaSetupError) throw Refusal.unavailable(fault.message);
      throw fault instanceof KafkaUnavailable
        ? Refusal.unavailable('Kafka does not answer')
        : fault;
    } finally {
      topic.close();
    }
  }
}
