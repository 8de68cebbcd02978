import type { Service } from '@twinlake/contracts';
import type { Readiness } from '@twinlake/service';
import { Gauge, type Registry } from 'prom-client';
import type { Adapters } from './adapters.js';

/** What only the host knows: whether each of its roles is ready, and how far its consumers are behind. */
export function measureProcess(
  registry: Registry,
  readiness: Readiness,
  services: readonly Service[],
  { kafka }: Adapters,
): void {
  const ready: Gauge<'role'> = new Gauge({
    name: 'twinlake_ready',
    help: 'Whether /readyz answers 200, for each role of this process',
    labelNames: ['role'],
    registers: [registry],
    collect() {
      const isReady = readiness.obstacles().length === 0;
      for (const role of services) ready.set({ role }, Number(isReady));
    },
  });
  const lag: Gauge<'group' | 'topic'> = new Gauge({
    name: 'twinlake_consumer_lag',
    help: 'Kafka messages that the whole group has yet to deal with',
    labelNames: ['group', 'topic'],
    registers: [registry],
    async collect() {
      const all = await Promise.all(kafka?.consumers.map((consumer) => consumer.lags()) ?? []);
      for (const { messages, ...labels } of all.flat()) lag.set(labels, messages);
    },
  });
}
