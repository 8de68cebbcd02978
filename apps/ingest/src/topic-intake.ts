import { setImmediate as nextTurn } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { MessageTooLarge, Publisher, sendToDeadLetters } from '@twinlake/messaging';
import type { IncomingMessage, Rejection } from '@twinlake/messaging';
import { Counter, Registry } from 'prom-client';
import { EVENTS_PER_TURN } from './event-batch.js';
import { MEGABYTE } from './ingest-limits.js';
import { Intake } from './intake.js';
import { MessageReader, type MessageReading } from './message-reader.js';

/** Facts can outweigh their events, so a batch's are stored whenever this many have gathered. */
const GATHERED_CHARACTERS = 4 * MEGABYTE;

export const INPUT_TOPICS = Symbol('InputTopics');

type ReadMessage = MessageReading & { message: IncomingMessage };

/** Turns each Kafka message into facts or a dead letter. */
@Injectable()
export class TopicIntake {
  private readonly deadLetters: Counter<'topic'>;

  constructor(
    @Inject(MessageReader) private readonly reader: MessageReader,
    @Inject(Intake) private readonly intake: Intake,
    @Inject(Publisher) private readonly publisher: Publisher,
    @Inject(Registry) registry: Registry,
    @Inject(INPUT_TOPICS) topics: readonly string[],
  ) {
    this.deadLetters = new Counter({
      name: 'twinlake_dead_letters_total',
      help: 'Messages sent to the dead-letter topic, by the topic that they came from',
      labelNames: ['topic'],
      registers: [registry],
    });
    // Prometheus sees no rise in a counter that first appears above zero.
    for (const topic of topics) this.deadLetters.inc({ topic }, 0);
  }

  /** Rejects only in an outage. Dead letters go last, so that trying again seldom repeats one. */
  async accept(messages: readonly IncomingMessage[]): Promise<void> {
    const rejections: Rejection[] = [];
    const gathered: ReadMessage[] = [];
    let characters = 0;
    for (const [index, message] of messages.entries()) {
      const reading = await this.reader.read(message);
      gathered.push({ ...reading, message });
      for (const { facts } of reading.batch.messages) characters += facts.length;
      const isFull = characters > GATHERED_CHARACTERS || gathered.length === EVENTS_PER_TURN;
      if (!isFull && index < messages.length - 1) continue;
      const outcomes = await Promise.all(gathered.splice(0).map((read) => this.store(read)));
      rejections.push(...outcomes.filter((outcome) => outcome !== null));
      characters = 0;
      // Messages without facts wait for nothing, and would keep heartbeats from their turn.
      if (isFull) await nextTurn();
    }
    await sendToDeadLetters(this.publisher, rejections);
    for (const { message } of rejections) this.deadLetters.inc({ topic: message.topic });
  }

  private async store({ message, batch, reason }: ReadMessage): Promise<Rejection | null> {
    try {
      const name = `${message.topic}:${message.partition}:${message.offset}`;
      await this.intake.store(batch, { name, trace: message.headers['traceparent']?.toString() });
      return reason === null ? null : { message, reason };
    } catch (fault) {
      if (!(fault instanceof MessageTooLarge)) throw fault;
      return { message, reason: `its facts cannot be stored. ${fault.message}` };
    }
  }
}
