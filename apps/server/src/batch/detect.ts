import { EventReader } from '@twinlake/ingest';
import { encodeFacts, type FactMessage } from '@twinlake/messaging';
import { RemovalService, Verifier } from '@twinlake/verifier';
import { inBatch, type BatchOptions } from './batch.js';

/** Stores events, and gives those that it refused. */
export type Accept = (events: unknown[]) => Promise<{ index: number; reason: string }[]>;

export interface Detection {
  /** Finding events of this run. */
  changes: number;
  open: number;
  /** Checks, reviews and removals that the deadline left for the next run. */
  unfinished: number;
}

/** Takes in what `feed` gives, and then checks, reviews and removes all that is due. */
export function detectOnce(
  options: BatchOptions,
  feed: (accept: Accept) => Promise<void>,
): Promise<Detection> {
  const reader = new EventReader(options.settings);
  return inBatch(options, ['verifier'], async (batch) => {
    const { nest, store, log } = batch;
    const before = await store.events.lastSequence();
    await feed(async (events) => {
      const now = Date.now();
      const messages: FactMessage[] = [];
      const refused = events.flatMap((event, index) => {
        const reading = reader.read(event, now);
        if (!reading.ok) return { index, reason: reading.reason };
        if (reading.facts.length > 0) messages.push(encodeFacts(reading.facts, now));
        return [];
      });
      await log.append(messages);
      return refused;
    });
    // A removal must not go ahead before this run's events, which may name a new reader, are known.
    await batch.drain(() => Promise.resolve(0));
    const [verifier, remover] = [nest.get(Verifier), nest.get(RemovalService)];
    batch.attend(verifier.run());
    batch.attend(remover.run());
    const unfinished = await batch.drain(
      async () => (await verifier.backlog()) + (await remover.backlog()),
    );
    const changes = (await store.events.lastSequence()) - before;
    return { changes, open: await store.findings.countOpen(), unfinished };
  });
}
