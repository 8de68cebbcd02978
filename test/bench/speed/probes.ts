import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceProcess } from '../../infra/service-process.js';

/** The chart's readiness probe waits 5 s, and a detector's lease lasts 8 s. */
export const LONGEST_PROBE_SECONDS = 5;

/** Asks each service's `/healthz` ten times a second during the work, and gives the slowest answer. */
export async function probing<Result>(services: ServiceProcess[], work: () => Promise<Result>) {
  await Promise.all(services.map((service) => service.url()));
  let [isDone, slowestSeconds] = [false, 0];
  const probes = services.map(async (service) => {
    while (!isDone) {
      const start = performance.now();
      const status = await service.status('/healthz').catch(() => null);
      const seconds = status === 200 ? (performance.now() - start) / 1000 : Infinity;
      slowestSeconds = Math.max(slowestSeconds, seconds);
      await sleep(100);
    }
  });
  const result = await work().finally(() => (isDone = true));
  await Promise.all(probes);
  return { result, slowestSeconds };
}

export async function metricOf(service: ServiceProcess, name: string): Promise<number> {
  const text = await (await fetch(`${await service.url()}/metrics`)).text();
  return Number(new RegExp(`^${name} (\\S+)`, 'm').exec(text)[1]);
}
