import { compareText } from '@twinlake/contracts';
import type { Recipe } from '../code/recipe.js';
import type { Name, Span } from '../facts/name.js';
import type { Candidate } from '../findings/candidate.js';
import { NONE } from '../lists.js';
import type { PairRecord } from '../proofs/records.js';
import type { Profile } from './profile.js';
import { Readers } from './readers.js';

/**
 * One incarnation of a dataset, under all its names. A dropped table stays, since lineage still
 * runs through it.
 */
export class Table {
  /** Empty once the table has turned out to be part of another. */
  spans: readonly Span[] = NONE;
  /** Null while nothing has been said about it. */
  profile: Profile | null = null;
  readonly readers = new Readers();
  readsItself = false;
  recipe: Recipe | null = null;
  /** The tables, beyond its children, whose columns were followed to it. */
  followers: Set<Candidate> | null = null;
  /** Set while it is a live, stored table with a schema. */
  candidate: Candidate | null = null;
  /** Its checks, by container, and the tables that have been checked against it. */
  records: ReadonlyMap<Table, PairRecord> | null = null;
  checkers: Set<Table> | null = null;

  /** The lineage graph's own: its neighbours, and the last walk to visit it. */
  parents: readonly Table[] = NONE;
  children: Table[] | null = null;
  mark = 0;

  /** It is known by one of its names, and by how many tables had that name before it. */
  constructor(
    readonly keyName: Name,
    readonly tenure: number,
  ) {}

  /** It depends only on the facts, so it can settle ties. */
  get key(): string {
    return keyOf(this.keyName, this.tenure);
  }
}

export function keyOf(name: Name, tenure: number): string {
  return `${name.key}\0${tenure}`;
}

export function compareKeys(a: Table, b: Table): number {
  return compareText(a.keyName.key, b.keyName.key) || compareText(a.key, b.key);
}
