import type { RunFact, RunOutput } from '@twinlake/contracts';
import { NONE } from '../lists.js';
import type { Steps } from '../steps.js';
import { EntryWriter } from './entry-writer.js';
import { canonical, slotOf } from './entry.js';
import type { Entry } from './entry.js';
import type { Names } from './naming.js';
import { Receipt } from './receipt.js';
import type { Arrival, Horizon } from './receipt.js';
import { writeRun } from './run-entries.js';
import { compareRunFacts, endOf, poolRun } from './run.js';

/** A run's facts are thinned each time they have grown by this many. */
const THIN_AFTER = 8;

interface Pooled {
  /** In order of arrival, as are the receipt's serials. */
  facts: RunFact[];
  thinAt: number;
  entries: readonly Entry[];
  receipt: Receipt;
}

export interface Revision {
  retracted: readonly Entry[];
  added: readonly Entry[];
}

/**
 * Holds the facts of each run, because no single event is complete. A fact that arrives after the
 * run has been applied, even its failure, replaces what the run was taken to have done.
 */
export class RunPool {
  private readonly runs = new Map<string, Pooled>();
  private readonly changed = new Set<Pooled>();

  /** `forgotten` collects the serials of facts that no longer matter. */
  constructor(
    private readonly names: Names,
    private readonly forgotten: number[],
  ) {}

  get size(): number {
    return this.runs.size;
  }

  /** Runs with facts that `revisions` has yet to take in. */
  get waiting(): number {
    return this.changed.size;
  }

  get unfinished(): number {
    let count = 0;
    for (const { facts } of this.runs.values()) {
      if (!hasEnded(facts) && !facts.some((fact) => fact.streaming)) count += 1;
    }
    return count;
  }

  add(fact: RunFact, arrival: Arrival): Receipt {
    const id = fact.run?.toLowerCase();
    let pooled = id === undefined ? undefined : this.runs.get(id);
    if (pooled) {
      pooled.facts.push(fact);
      pooled.receipt.renew(arrival);
      if (pooled.facts.length >= pooled.thinAt) this.thin(pooled);
    } else {
      const receipt = new Receipt(arrival).hold();
      pooled = { facts: [fact], thinAt: THIN_AFTER, entries: NONE, receipt };
      if (id !== undefined) this.runs.set(id, pooled);
    }
    this.changed.add(pooled);
    return pooled.receipt;
  }

  /** The changes to the ledger that the facts since the last call amount to. */
  *revisions(): Iterable<Revision> {
    for (const pooled of this.changed) {
      const { facts, receipt } = pooled;
      const writer = new EntryWriter(this.names, receipt);
      const run = poolRun(facts.length > 1 ? facts.toSorted(compareRunFacts) : facts, this.names);
      if (run) writeRun(run, writer);
      yield { retracted: pooled.entries, added: writer.entries };
      // The copy has no room to spare.
      pooled.entries = writer.entries.slice();
      // Lineage that was declared without a run waits for no other fact.
      if (facts[0]?.run === null) receipt.release(this.forgotten);
    }
    this.changed.clear();
  }

  /** A run that may yet end goes by time alone, however many facts come meanwhile. */
  *forget(horizon: Horizon): Steps {
    for (const [id, { facts, receipt }] of this.runs) {
      if (receipt.time >= horizon.time && !(receipt.isBefore(horizon) && hasEnded(facts))) continue;
      this.runs.delete(id);
      receipt.release(this.forgotten);
      yield;
    }
  }

  /** Of facts that speak of the same things, only the first and the last can matter. */
  private thin(pooled: Pooled): void {
    const { facts, receipt } = pooled;
    const first = new Map<string, number>();
    const last = new Map<string, number>();
    for (const [index, fact] of [...facts.entries()].sort(([, a], [, b]) =>
      compareRunFacts(a, b),
    )) {
      const subjects = subjectsOf(fact);
      if (!first.has(subjects)) first.set(subjects, index);
      last.set(subjects, index);
    }
    // The latest arrival stays too, since a restored run is as old as its latest fact.
    const kept = new Set([...first.values(), ...last.values(), facts.length - 1]);
    this.forgotten.push(...receipt.serials.filter((_, index) => !kept.has(index)));
    receipt.serials = receipt.serials.filter((_, index) => kept.has(index));
    pooled.facts = facts.filter((_, index) => kept.has(index));
    pooled.thinAt = pooled.facts.length * 2 + THIN_AFTER;
  }
}

function hasEnded(facts: readonly RunFact[]): boolean {
  return endOf(facts) !== undefined;
}

function subjectsOf({ state, streaming, owners, inputs, outputs }: RunFact): string {
  return canonical([state, streaming, !owners, inputs.map(about), outputs.map(about)]);
}

function about({ table, claims, sources, columnSources, effect, written }: RunOutput): unknown {
  const counts = [typeof written?.rows, typeof written?.bytes];
  return [table, claims.map(slotOf), !sources, !columnSources?.length, effect, counts];
}
