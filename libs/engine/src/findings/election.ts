import TinyQueue from 'tinyqueue';
import type { Lake } from '../lake.js';
import type { Step } from '../lineage/lineage-graph.js';
import { NONE } from '../lists.js';
import { weighProofs } from '../proofs/weigh-proofs.js';
import type { ColumnSet } from '../schemas/column-set.js';
import { isInScope } from '../stages/dlp.js';
import { SMALL_TASKS_A_STEP, type Steps } from '../steps.js';
import type { Table } from '../tables/table.js';
import { compareTwins } from './candidate.js';
import type { Candidate, Tie } from './candidate.js';
import { ContainerSearch, holds, isAmongBest, siblingBroods } from './container-search.js';
import { gradeTwins } from './generations.js';
import type { Impact } from './impact.js';

const FEW = 8;

/** Widest first, and twins together with the best first: every container before what it contains. */
function compareRanks(a: Candidate, b: Candidate): number {
  return b.set.size - a.set.size || a.set.id - b.set.id || compareTwins(a, b);
}

/** The other tables that have no column but a container's. Null if they are many. */
function fewContainedBy({ set, table }: Candidate): Set<Table> | null {
  if (set.subsets.size > FEW) return null;
  const sets = set.contained();
  if (sets.reduce((sum, { members }) => sum + members.size, 0) > FEW) return null;
  const tables = new Set(sets.flatMap(({ members }) => Array.from(members, (one) => one.table)));
  tables.delete(table);
  return tables;
}

/**
 * Chooses keepers again for the tables that a change affects. A table *stands*, and may be a
 * keeper, if it has no keeper itself. That depends only on tables that outrank it, so one pass in
 * order of rank settles everything, and a table that gains or loses its standing calls up the rest.
 */
export class Election {
  private readonly called = new Set<Candidate>();
  /** Candidates below which every contained table has been called. */
  private readonly flooded = new Set<Candidate>();
  private queue: TinyQueue<Candidate> | null = null;

  constructor(
    private readonly lake: Lake,
    private readonly impact: Impact,
  ) {}

  /** Returns the tables that it examined. */
  *run(): Steps<ReadonlySet<Candidate>> {
    const { revised, retired } = this.impact;
    for (const candidate of retired) this.setTies(candidate, []);
    if (!this.impact.isFirst) {
      this.impact.crossEdges(this.lake);
      // A twin downstream may change its generation, so it is revised too.
      for (const candidate of [...retired, ...revised]) {
        this.callBelow(candidate, (twin) => revised.add(twin));
        yield;
      }
      for (const candidate of [...retired, ...revised]) this.callDependents(candidate);
    }
    for (const candidate of revised) {
      this.call(candidate);
      yield;
    }
    yield* this.grade();
    for (const candidate of yield* weighProofs(this.lake, this.impact)) this.call(candidate);

    const paired: Candidate[] = [];
    for (const candidate of this.called) {
      if (candidate.set.isPaired) paired.push(candidate);
      else this.standAlone(candidate);
      yield;
    }
    this.queue = new TinyQueue(paired, compareRanks);
    let search: ContainerSearch | undefined;
    for (let candidate = this.queue.pop(); candidate; candidate = this.queue.pop()) {
      if (search?.set !== candidate.set) search = new ContainerSearch(candidate.set, this.lake);
      yield* this.examine(candidate, search);
      yield;
    }
    return this.called;
  }

  private *grade(): Steps {
    const bySet = new Map<ColumnSet, Set<Candidate>>();
    for (const candidate of this.impact.revised) {
      yield;
      const { set, table } = candidate;
      candidate.generation = 0;
      candidate.cycle = null;
      if (set.members.size < 2 || table.candidate !== candidate) continue;
      bySet.set(set, (bySet.get(set) ?? new Set<Candidate>()).add(candidate));
    }
    for (const [set, twins] of bySet) yield* gradeTwins(set, twins, this.lake.lineage);
  }

  private *examine(candidate: Candidate, search: ContainerSearch): Steps {
    const { set } = candidate;
    const stood = set.standing.delete(candidate);
    this.setTies(candidate, yield* search.tiesOf(candidate));
    const stands = !candidate.isHeld && this.mayKeep(candidate);
    if (stands) set.standing.add(candidate);
    if (this.impact.isFirst) return;

    if (stands !== stood) {
      this.callDependents(candidate);
      this.callBelow(candidate, (twin) => {
        this.call(twin);
      });
    }
    if (stands && (!stood || this.impact.revised.has(candidate))) yield* this.offer(candidate);
  }

  /** Most tables are in no pair, and need no place in the queue. */
  private standAlone(candidate: Candidate): void {
    this.setTies(candidate, []);
    if (candidate.above.length > 0) candidate.above = NONE;
    if (!candidate.isHeld && this.mayKeep(candidate)) candidate.set.standing.add(candidate);
    else candidate.set.standing.delete(candidate);
  }

  private mayKeep({ profile }: Candidate): boolean {
    return (
      profile.rows !== 0 && !profile.history.isLeaving && isInScope(profile, this.lake.settings)
    );
  }

  private setTies(candidate: Candidate, ties: readonly Tie[]): void {
    if (candidate.ties.length === 0 && ties.length === 0) return;
    for (const { container } of candidate.ties) container.dependents?.delete(candidate);
    for (const { container } of ties) (container.dependents ??= new Set()).add(candidate);
    candidate.ties = ties;
    this.impact.reworded.add(candidate.table);
  }

  private call(candidate: Candidate): void {
    if (this.called.has(candidate) || candidate.table.candidate !== candidate) return;
    this.called.add(candidate);
    this.queue?.push(candidate);
  }

  private callDependents({ dependents }: Candidate): void {
    for (const dependent of dependents ?? []) this.call(dependent);
  }

  /** Calls the narrower tables downstream of a container, and hands its twins there to `onTwin`. */
  private callBelow(container: Candidate, onTwin: (twin: Candidate) => void): void {
    const { set, table } = container;
    const twins = set.members.size - (set.members.has(container) ? 1 : 0);
    if (this.flooded.has(container) || (twins === 0 && set.subsets.size === 0)) return;
    this.flooded.add(container);
    const visit = ({ candidate }: Table): Step => {
      if (candidate?.set === set) {
        if (this.flooded.has(candidate)) return 'prune';
        this.flooded.add(candidate);
        onTwin(candidate);
      } else if (candidate && set.subsets.has(candidate.set)) {
        this.call(candidate);
      }
      return 'pass';
    };
    const { lineage } = this.lake;
    const sought = fewContainedBy(container);
    if (sought) lineage.seekBelow(table, sought, visit);
    else lineage.walk([table], 'down', visit);
  }

  /** Calls the tables upstream of a standing container, and beside it, that would tie to it. */
  private *offer(container: Candidate): Steps {
    const { set, table } = container;
    let proposed = 0;
    for (const [, brood] of siblingBroods(container, set.contained(), this.lake)) {
      for (const sibling of brood) {
        this.propose(sibling, { container, kinship: 'sibling' });
        if (++proposed % SMALL_TASKS_A_STEP === 0) yield;
      }
    }
    if (set.subsets.size === 0) return;
    this.lake.lineage.walk([table], 'up', ({ candidate }) => {
      if (candidate && set.subsets.has(candidate.set)) {
        this.propose(candidate, { container, kinship: 'downstream' });
      }
      return 'pass';
    });
  }

  private propose(contained: Candidate, tie: Tie): void {
    if (this.called.has(contained) || !isAmongBest(tie, contained.ties)) return;
    if (holds(contained, tie, this.lake)) this.call(contained);
  }
}
