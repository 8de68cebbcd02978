import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MILLIS = 120_000;

/** Asks until the answer is truthy, and gives it. A fault in `ask` ends the wait. */
export async function until<Answer>(
  awaited: string,
  ask: () => Answer | false | undefined | Promise<Answer | false | undefined>,
  patienceMillis = PATIENCE_MILLIS,
): Promise<Answer> {
  const deadline = Date.now() + patienceMillis;
  while (Date.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(100);
  }
  throw new Error(`Gave up waiting for ${awaited}`);
}
