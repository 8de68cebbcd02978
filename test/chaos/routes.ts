import { setTimeout as sleep } from 'node:timers/promises';
import type { Producer } from 'kafkajs';
import { expect } from 'vitest';
import { connectedProducer } from '../infra/topics.js';
import type { Caller } from './caller.js';

/** A way in for events. */
export interface Route {
  name: string;
  /** How many events one request may take. */
  capacity: number;
  /** Resolves once the events are acknowledged, however often they have to be sent. */
  deliver(events: object[]): Promise<void>;
}

export function httpRoutes(ingest: Caller): Route[] {
  const single: Route = {
    name: 'http',
    capacity: 1,
    async deliver([event]) {
      expect(await ingest.insist('/api/v1/lineage', event)).toEqual({ status: 200, body: null });
    },
  };
  const batch: Route = {
    name: 'http batch',
    capacity: 50,
    async deliver(events) {
      const answer = await ingest.insist('/api/v1/lineage/batch', events);
      expect(answer).toMatchObject({ status: 200, body: { status: 'success' } });
    },
  };
  return [single, batch];
}

export function kafkaRoute(brokers: string[], topic: string, signal: AbortSignal): Route {
  let producer: Producer | undefined;
  function hangUp() {
    void producer?.disconnect().catch(() => undefined);
    producer = undefined;
  }
  signal.addEventListener('abort', hangUp);
  return {
    name: 'kafka',
    capacity: 100,
    async deliver(events) {
      const messages = events.map((event) => ({ value: JSON.stringify(event) }));
      for (;;) {
        try {
          producer ??= await connectedProducer(brokers);
          await producer.send({ topic, messages });
          return;
        } catch {
          hangUp();
          await sleep(200, undefined, { signal });
        }
      }
    },
  };
}
