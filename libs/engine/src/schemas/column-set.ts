import type { Candidate } from '../findings/candidate.js';
import type { Table } from '../tables/table.js';
import { LeanSet } from './lean-set.js';

/** The members of a set that are children of one table. */
export type Brood = LeanSet<Candidate>;

const NONE: ReadonlySet<ColumnSet> = new Set();

/**
 * One distinct set of columns, and the tables that have it. Most sets have one member and no
 * relatives, so what only the others need is made on demand.
 */
export class ColumnSet {
  readonly members = new LeanSet<Candidate>();
  /** The members that could be a keeper. */
  readonly standing = new LeanSet<Candidate>();
  private larger: Set<ColumnSet> | null = null;
  private smaller: Set<ColumnSet> | null = null;
  private byParent: Map<Table, Brood> | null = null;

  /** `columns` are distinct, in any order. */
  constructor(
    readonly id: number,
    readonly columns: readonly string[],
  ) {}

  get size(): number {
    return this.columns.length;
  }

  /** Every other set that contains this one. */
  get supersets(): ReadonlySet<ColumnSet> {
    return this.larger ?? NONE;
  }

  get subsets(): ReadonlySet<ColumnSet> {
    return this.smaller ?? NONE;
  }

  /** A centre and the sets that it contains are a cluster. */
  get isCentre(): boolean {
    return this.supersets.size === 0;
  }

  /** Whether a member could be in any pair. */
  get isPaired(): boolean {
    return this.members.size > 1 || this.supersets.size > 0 || this.subsets.size > 0;
  }

  isWithin(other: ColumnSet): boolean {
    return other === this || this.supersets.has(other);
  }

  /** This set and its supersets. */
  containing(): ColumnSet[] {
    return [this, ...this.supersets];
  }

  /** This set and its subsets. */
  contained(): ColumnSet[] {
    return [this, ...this.subsets];
  }

  linkTo(superset: ColumnSet): void {
    (this.larger ??= new Set()).add(superset);
    (superset.smaller ??= new Set()).add(this);
  }

  unlink(): void {
    for (const superset of this.supersets) superset.smaller?.delete(this);
    for (const subset of this.subsets) subset.larger?.delete(this);
  }

  brood(parent: Table): Brood | undefined {
    return this.broods().get(parent);
  }

  joinBroods(member: Candidate): void {
    if (this.byParent || this.members.size > 1) file(member, this.broods());
  }

  leaveBroods(member: Candidate, parents: readonly Table[]): void {
    for (const parent of parents) {
      const brood = this.byParent?.get(parent);
      if (brood?.delete(member) && brood.size === 0) this.byParent?.delete(parent);
    }
  }

  private broods(): Map<Table, Brood> {
    if (!this.byParent) {
      this.byParent = new Map();
      for (const member of this.members) file(member, this.byParent);
    }
    return this.byParent;
  }
}

function file(member: Candidate, broods: Map<Table, Brood>): void {
  for (const parent of member.table.parents) {
    broods.set(parent, (broods.get(parent) ?? new LeanSet<Candidate>()).add(member));
  }
}
