import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MILLIS = 900_000;

/** When a count reached its goal, by `performance.now`. It asks often, and waits as long as it rises. */
export async function timeOf(count: () => Promise<number>, goal: number): Promise<number> {
  let [highest, roseAt] = [-1, 0];
  for (let now = await count(); now < goal; now = await count()) {
    if (now > highest) [highest, roseAt] = [now, performance.now()];
    if (performance.now() - roseAt > PATIENCE_MILLIS) throw new Error(`Stuck at ${now} of ${goal}`);
    await sleep(50);
  }
  return performance.now();
}
