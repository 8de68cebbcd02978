import type { DetectorProgress } from '@twinlake/service';

/** A read waits this long for acknowledged events to take effect, then answers with what is stored. */
export const CATCH_UP_MILLIS = 5000;

export async function catchUp(detector: DetectorProgress): Promise<void> {
  await detector.catchUp(AbortSignal.timeout(CATCH_UP_MILLIS));
}
