import { setTimeout as sleep } from 'node:timers/promises';
import { connectedProducer } from '../../infra/topics.js';
import type { Outgoing } from './traffic.js';

const TICK_MILLIS = 5;
const STRAGGLER_MILLIS = 30_000;

export interface Load {
  brokers: string[];
  topic: string;
  perSecond: number;
  messages: Outgoing[];
  /** How many of the first messages are not timed. */
  warmUp: number;
}

/** When each awaited name first arrived, by `performance.now`. */
export class Arrivals extends Map<string, number> {
  note(name: string): void {
    if (!this.has(name)) this.set(name, performance.now());
  }
}

/**
 * Sends on a fixed schedule, whatever has been answered, and gives the latencies. Each counts
 * from when its message was due, so a stalled sender hides nothing. A lost one is Infinity.
 */
export async function measureLatencies(load: Load, arrivals: Arrivals): Promise<number[]> {
  const { brokers, topic, perSecond, messages, warmUp } = load;
  const producer = await connectedProducer(brokers);
  const start = performance.now();
  const dueAt = (index: number) => start + (index * 1000) / perSecond;
  const faults: unknown[] = [];
  const requests: Promise<unknown>[] = [];
  for (let sent = 0; sent < messages.length && faults.length === 0;) {
    await sleep(TICK_MILLIS);
    const dueCount = Math.floor(((performance.now() - start) * perSecond) / 1000) + 1;
    const due = messages.slice(sent, dueCount).map(({ value }) => ({ value }));
    sent += due.length;
    requests.push(producer.send({ topic, messages: due }).catch((fault) => faults.push(fault)));
  }
  await Promise.all(requests);
  await producer.disconnect();
  if (faults.length > 0) throw faults[0];

  const timed = messages.flatMap(({ awaited }, index) =>
    awaited && index >= warmUp ? [{ awaited, due: dueAt(index) }] : [],
  );
  const deadline = performance.now() + STRAGGLER_MILLIS;
  const isWaiting = () => timed.some(({ awaited }) => !arrivals.has(awaited));
  while (isWaiting() && performance.now() < deadline) await sleep(100);
  return timed.map(({ awaited, due }) => (arrivals.get(awaited) ?? Infinity) - due);
}
