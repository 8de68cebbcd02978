import 'reflect-metadata';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { DEFAULT_NOTIFY } from '@twinlake/contracts';
import { EventFeed, Publisher, toFindingEvent, type OutgoingMessage } from '@twinlake/messaging';
import { Database, EventRepository, WebhookRepository, type Store } from '@twinlake/store';
import { aFinding } from '@twinlake/store/testing';
import { Registry } from 'prom-client';
import { expect, onTestFinished, vi } from 'vitest';
import { DuplicatesController } from '../duplicates-controller.js';
import { NotifierModule } from '../notifier-module.js';
import { USUAL_POLICY, type WebhookPolicy } from '../webhooks/webhook-policy.js';

export const KEY = Buffer.from('a key of twenty-four bytes').toString('base64');

/** It never polls, so whatever is delivered was woken for. */
const QUICK: WebhookPolicy = {
  ...USUAL_POLICY,
  firstRetryMillis: 10,
  longestRetryMillis: 80,
  longestProbeMillis: 80,
  pollMillis: 3_600_000,
  upkeepMillis: 100,
  graceMillis: 10,
};

@Module({})
class TestHost {}

export function eventText(sequence: number, finding = `finding-${sequence}`): string {
  const origin = { source: 'urn:uuid:test', sequence, time: new Date(0) };
  return JSON.stringify(toFindingEvent({ type: 'updated', finding: aFinding(finding) }, origin));
}

export const manyEvents = (count: number) =>
  Array.from({ length: count }, (_, index) => eventText(index + 1));

export const eventually = <Value>(read: () => Value) =>
  expect.poll(read, { timeout: 30_000, interval: 10 });

/** What is logged from now to the end of the test, which the terminal is spared. */
export function captureLog(): string[] {
  const lines: string[] = [];
  const spy = vi.spyOn(process.stderr, 'write').mockImplementation((line) => {
    lines.push(String(line));
    return true;
  });
  onTestFinished(() => spy.mockRestore());
  return lines;
}

export async function startNotifier(
  store: Pick<Store, 'webhooks' | 'database' | 'events'>,
  endpoints: { url: string }[],
  { feed, ...policy }: Partial<WebhookPolicy> & { feed?: EventFeed } = {},
) {
  const registry = new Registry();
  const letters: OutgoingMessage[] = [];
  const publish = async (_: string, messages: OutgoingMessage[]) => letters.push(...messages);
  const providers = [
    { provide: Publisher, useValue: { publish } },
    { provide: Registry, useValue: registry },
    { provide: Database, useValue: store.database },
    { provide: EventRepository, useValue: store.events },
    { provide: WebhookRepository, useValue: store.webhooks },
    { provide: EventFeed, useValue: feed ?? {} },
  ];
  const notifier = NotifierModule.register(
    { ...DEFAULT_NOTIFY, webhooks: endpoints.map(({ url }) => ({ url, key: KEY })) },
    { source: feed ? 'feed' : 'kafka', policy: { ...QUICK, ...policy } },
  );
  const app = await NestFactory.createApplicationContext(
    { module: TestHost, global: true, imports: [notifier], providers, exports: providers },
    { logger: false, abortOnError: false },
  );
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= app.close());
  onTestFinished(stop);

  /** Hands over a batch as Kafka's transport does. */
  function take(...values: (string | Buffer | null)[]) {
    const origin = { topic: 'duplicates', partition: 0, timestamp: 0, key: null, headers: {} };
    const messages = values.map((value, offset) => ({
      ...origin,
      offset: String(offset),
      value: value === null ? null : Buffer.from(value),
    }));
    return app.get(DuplicatesController).take(messages);
  }
  return { take, stop, letters, metrics: () => registry.metrics() };
}
