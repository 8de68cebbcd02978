import { expect, it } from 'vitest';
import { inSlices } from './in-slices.js';

/** Work that ends only once the event loop has had a turn. */
function* untilATurn(onTurn = () => {}) {
  let hasTurned = false;
  setImmediate(() => {
    hasTurned = true;
    onTurn();
  });
  for (let steps = 0; steps < 1e9; steps++) {
    if (hasTurned) return 'turned';
    yield undefined;
  }
  return 'stalled';
}

it('gives the event loop a turn in the middle of long work', async () => {
  expect(await inSlices(untilATurn())).toBe('turned');
});

it('gives the work up when its signal aborts', async () => {
  const stop = new AbortController();
  const work = untilATurn(() => stop.abort());
  await expect(inSlices(work, stop.signal)).rejects.toMatchObject({ name: 'AbortError' });
});
