import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Steps } from '@twinlake/engine';

const SLICE_MILLIS = 20;

/** Does the engine's work, and gives the event loop a turn after each slice, for heartbeats and probes. */
export async function inSlices<Result>(
  steps: Steps<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  let end = performance.now() + SLICE_MILLIS;
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (performance.now() < end) continue;
    await nextTurn();
    signal?.throwIfAborted();
    end = performance.now() + SLICE_MILLIS;
  }
}
