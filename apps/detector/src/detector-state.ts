import { readsRows, reviewInForce } from '@twinlake/contracts';
import type {
  Fact,
  FindingChange,
  RequestChange,
  ReviewRequestChange,
  Settings,
} from '@twinlake/contracts';
import { Engine, type Steps } from '@twinlake/engine';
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

function clock(receivedAt: number): Fact {
  return { kind: 'clock', at: receivedAt * 1000 };
}

/**
 * The engine, and the facts that it rests on. Those are stored as they came and not as the engine
 * holds them, so that another configuration or version can make its own findings from them.
 */
export class DetectorState {
  readonly engine: Engine;

  constructor(
    settings: Settings,
    private lastSerial: number,
  ) {
    const planning = readsRows(settings.verify) ? settings.verify : undefined;
    const reviews = reviewInForce(settings) !== null;
    this.engine = new Engine(settings, planning, { reviews });
  }

  /** The pages come in order, and `restored` follows the last. */
  *restore(page: readonly RetainedFact[]): Steps {
    for (const { serial, receivedAt, format, fact: json } of page) {
      this.engine.restore(clock(receivedAt));
      for (const fact of decodeFacts({ format, facts: `[${json}]` })) {
        this.engine.restore(fact, serial);
      }
      yield;
    }
  }

  /** Its changes and requests are from nothing to all that there is. */
  restored(): Steps<Progress> {
    return this.progress(new Map());
  }

  *apply(messages: readonly FactMessage[]): Steps<Progress> {
    const fresh = new Map<number, RetainedFact>();
    for (const message of messages) {
      const { receivedAt } = message;
      yield* this.engine.adding(clock(receivedAt));
      const facts: Fact[] = [];
      for (const given of decodeFacts(message)) {
        for (const fact of yield* this.engine.sifting(given)) facts.push(fact);
      }
      for (const fact of facts) {
        const serial = ++this.lastSerial;
        fresh.set(serial, { serial, receivedAt, format: FACT_FORMAT, fact: JSON.stringify(fact) });
        yield* this.engine.adding(fact, serial);
        yield;
      }
    }
    return yield* this.progress(fresh);
  }

  private *progress(fresh: Map<number, RetainedFact>): Steps<Progress> {
    const changes = yield* this.engine.settling();
    // A fact that is forgotten within its own batch is never written.
    const forgotten = this.engine.takeForgotten().filter((serial) => !fresh.delete(serial));
    const retained = [...fresh.values()];
    const requests = yield* this.engine.takingRequests();
    const reviewRequests = this.engine.takeReviewRequests();
    return { lastSerial: this.lastSerial, retained, forgotten, changes, requests, reviewRequests };
  }
}
