import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Finding } from '@twinlake/contracts';
import { toFindingEvent, type EventFeed, type Offsets } from '@twinlake/messaging';
import type { RetainedFact, Store, Term } from '@twinlake/store';
import type { Progress } from './detector-state.js';

const PAGE = { limit: 2000, size: 4 * 1024 * 1024 };
const CHANGES_PER_COMMIT = 2000;

/** Among this many newest events, none is pruned. */
const KEPT_EVENTS = 100_000;
const PRUNE_EVERY = 10_000;

export const DETECTOR_STORE = Symbol('DetectorStore');
export type DetectorStore = Pick<Store, 'database' | 'checks' | 'detector' | 'findings' | 'events'>;

/** Another detector has taken over, and this one's engine is of no further use. */
export class Fenced extends Error {
  override name = 'Fenced';
}

/** What one term reads from the database and commits to it. It waits out outages. */
export class Journal {
  private source = '';
  private sequence = 0;
  private prunedAt = 0;

  constructor(
    private readonly store: DetectorStore,
    private readonly feed: EventFeed,
    private term: Term,
    private readonly signal: AbortSignal,
  ) {}

  async open(): Promise<void> {
    this.source = await this.insist(() => this.store.events.source());
    this.sequence = await this.insist(() => this.store.events.lastSequence());
  }

  /** The database prepares each page while the one before it is used. */
  async *retainedFacts(): AsyncIterable<RetainedFact[]> {
    const pageAfter = (after: number): Promise<RetainedFact[]> =>
      this.read(() => this.store.detector.retained({ after, ...PAGE }));
    let next = pageAfter(0);
    for (let page = await next; page.length > 0; page = await next) {
      next = pageAfter(page.at(-1)?.serial ?? Infinity);
      // Its fault is thrown when its turn comes, unless the reader has given up by then.
      next.catch(() => undefined);
      yield page;
    }
  }

  async openFindings(): Promise<Finding[]> {
    const open: Finding[] = [];
    for (;;) {
      const page = await this.read(() => this.store.findings.listOpen(PAGE.limit, open.at(-1)));
      open.push(...page.map(({ finding }) => finding));
      if (page.length < PAGE.limit) return open;
    }
  }

  requestKeys(): Promise<string[]> {
    return this.read(() => this.store.checks.keys());
  }

  reviewRequestKeys(): Promise<string[]> {
    return this.read(() => this.store.checks.reviews.keys());
  }

  /**
   * One transaction, unless a batch changes more than a statement should carry. The facts then go with
   * the first part, so whoever loads them next works out the parts that a crash has lost. So does each
   * finding that is dropped or superseded, since a load can tell only that it has closed, and not why.
   */
  async commit(progress: Progress, offsets: Offsets, traces?: readonly string[]): Promise<void> {
    const { changes, requests, reviewRequests } = progress;
    const longest = Math.max(1, changes.length, requests.length, reviewRequests.length);
    const lastWithCause = changes.findLastIndex(
      ({ finding }) => finding.resolution === 'dropped' || finding.resolution === 'superseded',
    );
    let end = Math.max(CHANGES_PER_COMMIT, lastWithCause + 1);
    for (let start = 0; start < longest; start = end, end += CHANGES_PER_COMMIT) {
      const part = {
        ...(start === 0 ? progress : { ...progress, retained: [], forgotten: [] }),
        changes: changes.slice(start, end),
        requests: requests.slice(start, end),
        reviewRequests: reviewRequests.slice(start, end),
      };
      if (start > 0) await nextTurn();
      await this.write(part, offsets, traces?.slice(start, end));
    }
  }

  /** An event gets its id here, and is announced only once that id is durable. */
  private async write(
    progress: Progress,
    offsets: Offsets,
    traces?: readonly string[],
  ): Promise<void> {
    const time = new Date();
    const changes = progress.changes.map((change, index) => {
      const sequence = this.sequence + index + 1;
      const origin = { source: this.source, sequence, time, trace: traces?.[index] };
      const event = JSON.stringify(toFindingEvent(change, origin));
      return { ...change, sequence, event };
    });
    const commit = { ...progress, offsets, changes };
    const term = await this.insist(() => this.store.detector.commit(this.term, commit));
    if (!term) throw new Fenced('Another detector has taken over');
    this.term = term;
    this.sequence += changes.length;
    this.feed.announce(this.sequence);

    if (this.sequence < Math.max(KEPT_EVENTS, this.prunedAt + PRUNE_EVERY)) return;
    this.prunedAt = this.sequence;
    await this.insist(() => this.store.events.pruneUpdates(this.sequence - KEPT_EVENTS));
  }

  /** Rejects once the signal aborts: half of the state would resolve findings that still stand. */
  private async read<Page>(query: () => Promise<Page>): Promise<Page> {
    // An embedded database answers without leaving the event loop.
    await nextTurn();
    this.signal.throwIfAborted();
    return this.insist(query);
  }

  private insist<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.store.database.insist(work, this.signal);
  }
}
