import type { Lake } from '../lake.js';
import type { ColumnSet } from '../schemas/column-set.js';
import type { Table } from '../tables/table.js';
import type { Candidate } from './candidate.js';

/** What has changed in the lake since findings were last settled. */
export class Impact {
  /** Candidates that are new, or of which something changed that a stage or the order looks at. */
  readonly revised = new Set<Candidate>();
  /** Candidates whose table was dropped, merged or given other columns. */
  readonly retired: Candidate[] = [];
  /** The two ends of the edges that came or went. */
  readonly tails = new Set<Table>();
  readonly heads = new Set<Table>();
  /** Tables that have checks, or had, and whose profile or whose containers' names were read anew. */
  readonly rechecked = new Set<Table>();
  /** Candidates of which a snapshot, a size or anything else that a finding shows has changed. */
  readonly resighted = new Set<Candidate>();
  /** Candidates whose proofs were weighed again, and those that are now held more or less surely. */
  readonly reweighed = new Set<Candidate>();
  readonly regraded = new Set<Candidate>();
  /** Datasets of which something changed that a match is made from: columns, code, type or parents. */
  readonly reshaped = new Set<Table>();
  /** Candidates that may have gained or lost siblings to be compared with. */
  readonly parted = new Set<Candidate>();
  /** Candidates whose matches were made again, or whose kinship with a container may have changed. */
  readonly rematched = new Set<Candidate>();
  private below: Table[] | null = null;

  /**
   * `reworded` collects the tables whose finding, if any, must be written again. `isFirst`: every
   * candidate is new and so revised, and nothing else that a change affects need be noted.
   */
  constructor(
    readonly reworded: Set<Table>,
    readonly isFirst: boolean,
  ) {}

  /** The datasets downstream of a changed edge. Every edge must be in place by the first call. */
  belowEdges({ lineage }: Lake): Table[] {
    return (this.below ??= [...this.heads, ...lineage.walk(this.heads, 'down', () => 'pass')]);
  }

  /**
   * Revises the tables downstream of a changed edge that could be in a pair with one upstream of
   * it. A new table at the end of a chain costs nothing here, as it is revised already.
   */
  crossEdges(lake: Lake): void {
    const { lineage } = lake;
    const below = this.belowEdges(lake).flatMap(({ candidate }) =>
      candidate?.set.isPaired && !this.revised.has(candidate) ? candidate : [],
    );
    if (below.length === 0) return;

    const sets = new Set<ColumnSet>(this.retired.map(({ set }) => set));
    for (const table of [...this.tails, ...lineage.walk(this.tails, 'up', () => 'pass')]) {
      if (table.candidate?.set.isPaired) sets.add(table.candidate.set);
    }
    const comparable = new Set([...sets].flatMap((set) => [...set.containing(), ...set.subsets]));
    for (const candidate of below) {
      if (comparable.has(candidate.set)) this.revised.add(candidate);
    }
  }
}
