import { setImmediate as nextTurn } from 'node:timers/promises';
import { readsRows, reviewInForce } from '@twinlake/contracts';
import type {
  Fact,
  FindingChange,
  RequestChange,
  ReviewRequestChange,
  Settings,
} from '@twinlake/contracts';
import { Engine } from '@twinlake/engine';
import { decodeFacts, FACT_FORMAT, type FactMessage } from '@twinlake/messaging';
import type { RetainedFact } from '@twinlake/store';

/** What one batch does to the stored state. */
export interface Progress {
  lastSerial: number;
  retained: RetainedFact[];
  forgotten: number[];
  changes: FindingChange[];
  requests: RequestChange[];
  reviewRequests: ReviewRequestChange[];
}

/** The event loop gets a turn this often, for heartbeats and probes. */
const MESSAGES_PER_TURN = 500;

function clock(receivedAt: number): Fact {
  return { kind: 'clock', at: receivedAt * 1000 };
}

/**
 * The engine, and the facts that it rests on. Those are stored as they came and not as the engine
 * holds them, so that another configuration or version can make its own findings from them.
 */
export class DetectorState {
  readonly engine: Engine;
  private readonly reviews: boolean;

  constructor(
    settings: Settings,
    private lastSerial: number,
  ) {
    const planning = readsRows(settings.verify) ? settings.verify : undefined;
    this.reviews = reviewInForce(settings) !== null;
    this.engine = new Engine(settings, planning, { reviews: this.reviews });
  }

  takeReviewRequests(): ReviewRequestChange[] {
    return this.reviews ? this.engine.takeReviewRequests() : [];
  }

  restore(page: readonly RetainedFact[]): void {
    for (const { serial, receivedAt, format, fact: json } of page) {
      this.engine.restore(clock(receivedAt));
      for (const fact of decodeFacts({ format, facts: `[${json}]` })) {
        this.engine.restore(fact, serial);
      }
    }
    this.engine.settle();
  }

  async apply(messages: readonly FactMessage[]): Promise<Progress> {
    const fresh = new Map<number, RetainedFact>();
    for (const [index, message] of messages.entries()) {
      if ((index + 1) % MESSAGES_PER_TURN === 0) await nextTurn();
      const { receivedAt } = message;
      this.engine.add(clock(receivedAt));
      for (const fact of decodeFacts(message).flatMap((given) => this.engine.sift(given))) {
        const serial = ++this.lastSerial;
        fresh.set(serial, { serial, receivedAt, format: FACT_FORMAT, fact: JSON.stringify(fact) });
        this.engine.add(fact, serial);
      }
    }
    const changes = this.engine.settle();
    // A fact that is forgotten within its own batch is never written.
    const forgotten = this.engine.takeForgotten().filter((serial) => !fresh.delete(serial));
    const retained = [...fresh.values()];
    const requests = this.engine.takeRequests();
    const reviewRequests = this.takeReviewRequests();
    return { lastSerial: this.lastSerial, retained, forgotten, changes, requests, reviewRequests };
  }
}
