import type { DeadLetterList, Replay } from '@twinlake/contracts/console';

/** The host's way to the dead-letter topic. Its methods reject with a `Refusal` in an outage. */
export abstract class DeadLetters {
  abstract newest(count: number): Promise<DeadLetterList>;

  /** Null stands for every letter that waits. */
  abstract replay(ids: readonly string[] | null): Promise<Replay>;
}
