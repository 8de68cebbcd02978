import { MICROS_PER_DAY } from '@twinlake/contracts';
import type { CensusFact, ClockFact, EngineSettings, Fact, RunFact } from '@twinlake/contracts';
import type { Steps } from '../steps.js';
import type { Catalog } from '../tables/catalog.js';
import { EntryWriter } from './entry-writer.js';
import type { Entry } from './entry.js';
import { Sweep } from './forgetting.js';
import type { Family, Name } from './name.js';
import type { Names } from './naming.js';
import { Receipt } from './receipt.js';
import type { Arrival, Horizon } from './receipt.js';
import { RunPool } from './run-pool.js';
import { Sharing } from './sharing.js';

const SWEEPS_PER_HORIZON = 8;

/** Beyond this many names, a sweep that the count of facts has started goes on beside the next facts. */
const SWEPT = { atOnce: 1000, forEachFact: 8 };

/** Runs are filed this many at a time, while their facts are still in the processor's cache. */
const FLUSH_AT = 64;

/** Turns facts into the catalog's entries, and forgets what has passed the horizon. */
export class Ledger {
  /** The serials of facts on which nothing rests any more. */
  readonly forgotten: number[] = [];
  private readonly runs: RunPool;
  private readonly sharing: Sharing;
  /** The names that have had entries since they were last tidied. */
  private active = new Set<Name>();
  /** The rest of the sweep, a name at each step, and how many of those are due. */
  private unswept: Steps | null = null;
  private due = 0;
  private last: Arrival = { time: Infinity, serial: Infinity };
  /** The newest run event is kept for its time, whatever else becomes of it. */
  private newest: { at: number; receipt: Receipt } | null = null;

  constructor(
    private readonly names: Names,
    private readonly catalog: Catalog,
    private readonly settings: EngineSettings,
  ) {
    this.runs = new RunPool(names, this.forgotten);
    this.sharing = new Sharing(names);
  }

  get unfinishedRuns(): number {
    return this.runs.unfinished;
  }

  /** The readers' window ends at the newest run event, so a feed that stops clears no readers. */
  private get windowStart(): number {
    const lastDay = Math.floor((this.newest?.at ?? -Infinity) / MICROS_PER_DAY);
    return (lastDay - this.settings.readerWindowDays) * MICROS_PER_DAY;
  }

  add(fact: Exclude<Fact, ClockFact | CensusFact>, arrival: Arrival): void {
    this.due += SWEPT.forEachFact;
    if (fact.kind !== 'run') {
      this.declare(fact, arrival);
      return;
    }
    const receipt = this.runs.add(this.sharing.run(fact), arrival);
    if (fact.at > (this.newest?.at ?? -Infinity)) {
      receipt.hold();
      this.newest?.receipt.release(this.forgotten);
      this.newest = { at: fact.at, receipt };
    }
    if (this.runs.waiting >= FLUSH_AT) this.flush();
  }

  /** Brings the catalog up to date with every fact so far. */
  flush(): void {
    this.catalog.slideWindow(this.windowStart);
    for (const { retracted, added } of this.runs.revisions()) {
      for (const entry of retracted) {
        if (this.catalog.remove(entry)) entry.receipt.release(this.forgotten);
      }
      for (const entry of added) this.file(entry);
    }
  }

  /**
   * Returns the horizon if this arrival moves it. It moves in fixed steps of time and of serials,
   * so where it stands does not depend on how facts are batched.
   */
  advance(arrival: Arrival): Horizon | null {
    const { horizonDays, horizonFacts } = this.settings;
    const lengths = { time: horizonDays * MICROS_PER_DAY, serial: horizonFacts };
    const horizon = { time: -Infinity, serial: -Infinity };
    let moved = false;
    for (const measure of ['time', 'serial'] as const) {
      const now = arrival[measure];
      if (now === Infinity) continue;
      const step = now - (now % Math.ceil(lengths[measure] / SWEEPS_PER_HORIZON));
      horizon[measure] = step - lengths[measure];
      moved ||= step > this.last[measure];
    }
    this.last = arrival;
    return moved ? horizon : null;
  }

  /** The catalog must have no unresolved changes. Without `isBusy`, no facts may follow to finish it. */
  *sweep(horizon: Horizon, isBusy: boolean): Steps {
    yield* this.unswept ?? [];
    yield* this.runs.forget(horizon);
    this.sharing.clear();
    this.unswept = this.tidying(this.active, new Sweep(horizon, this.windowStart, this.forgotten));
    this.active = new Set();
    this.due = isBusy ? SWEPT.atOnce : Infinity;
    yield* this.sweepOn();
  }

  /** The catalog must have no unresolved changes. */
  *sweepOn(): Steps {
    for (; this.unswept && this.due > 0; this.due -= 1) {
      if (this.unswept.next().done) this.unswept = null;
      yield;
    }
  }

  held(): { entries: number; runs: number } {
    let entries = 0;
    for (const name of this.names.all()) {
      entries += name.slots.size;
      if (name === name.family?.names[0]) entries += name.family.links.size;
    }
    return { entries, runs: this.runs.size };
  }

  private *tidying(names: ReadonlySet<Name>, sweep: Sweep): Steps {
    const isUntidy = new Map<Family | null, boolean>();
    for (const name of names) {
      const { family } = name;
      if (family && !isUntidy.has(family)) isUntidy.set(family, sweep.tidyLinks(family));
      if (sweep.tidy(name) || isUntidy.get(family)) this.active.add(name);
      yield;
    }
  }

  private declare(fact: Exclude<Fact, ClockFact | CensusFact | RunFact>, arrival: Arrival): void {
    const writer = new EntryWriter(this.names, new Receipt(arrival));
    if (fact.kind === 'check' || fact.kind === 'review') writer.record(fact);
    else if (fact.kind === 'decision') writer.decide(fact);
    else {
      const { table, claims } = this.sharing.dataset(fact);
      writer.declare(table, claims, fact);
    }
    for (const entry of writer.entries) this.file(entry);
  }

  private file(entry: Entry): void {
    const { time, serial } = entry.receipt.hold();
    this.catalog.add(entry);
    if (time !== Infinity || serial !== Infinity) this.active.add(entry.name);
  }
}
