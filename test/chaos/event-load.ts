import { setTimeout as sleep } from 'node:timers/promises';
import type { Happening } from './happenings.js';
import type { Route } from './routes.js';

/** Sends events at a steady rate. Those of a route wait in line while it is down, and other routes overtake them. */
export class EventLoad {
  /** By the name of the route. */
  readonly acknowledged: Record<string, number> = {};

  constructor(
    private readonly next: () => { happening: Happening; route: Route },
    private readonly eventsASecond: number,
  ) {}

  get total(): number {
    return Object.values(this.acknowledged).reduce((sum, count) => sum + count, 0);
  }

  /** Makes events until the signal aborts, and resolves once all are acknowledged. */
  async run(signal: AbortSignal): Promise<void> {
    const lines = new Map<Route, object[]>();
    let sending: Promise<unknown> = Promise.resolve();
    let hasFailed = false;
    const began = performance.now();
    for (let made = 0; !signal.aborted && !hasFailed; made += 1) {
      const { happening, route } = this.next();
      const line = lines.get(route) ?? [];
      lines.set(route, line);
      if (line.push(happening.event) === 1) {
        sending = Promise.all([sending, this.empty(line, route)]).then(() => undefined);
        sending.catch(() => (hasFailed = true));
      }
      await sleep(Math.max(0, began + (made * 1000) / this.eventsASecond - performance.now()));
    }
    await sending;
  }

  /** Events stay in the line until they are acknowledged, so a line that has any has a sender. */
  private async empty(line: object[], route: Route): Promise<void> {
    while (line.length > 0) {
      const events = line.slice(0, route.capacity);
      await route.deliver(events);
      line.splice(0, events.length);
      this.acknowledged[route.name] = (this.acknowledged[route.name] ?? 0) + events.length;
    }
  }
}
