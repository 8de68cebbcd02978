import type { TableRef } from '@twinlake/contracts';
import { NONE } from '../lists.js';
import type { Table } from '../tables/table.js';
import { compareMoments } from './entry.js';
import type { Entry, Moment } from './entry.js';
import { Slots } from './slots.js';
import { Timeline } from './timeline.js';
import type { Period } from './timeline.js';

/** A period in which a name meant one table. */
export interface Span extends Period {
  readonly name: Name;
  /** When an earlier table last left the name behind and lived on, by a rename or a move. */
  readonly vacated: Moment | null;
  readonly table: Table;
}

/** Names that an alias or a rename has ever connected. They are resolved into tables together. */
export class Family {
  /** The aliases, renames and drops. */
  readonly links = new Timeline();
  /** The links that changed something, in order. The others only repeat what was known. */
  turns: readonly Entry[] = NONE;

  constructor(readonly names: Name[]) {}
}

/** A normalised name, and all that has been said under it. */
export class Name {
  readonly slots = new Slots();
  /** Null while it has been in no alias, rename or drop, and so has always meant one table. */
  family: Family | null = null;
  /** In order of time. The last one is open. Empty until the name is first resolved. */
  spans: readonly Span[] = NONE;
  /** In how many ways it has been written. */
  spellings = 0;
  /** The tables elsewhere that have data files at or under this location. */
  borrowers: Set<Table> | null = null;

  constructor(
    readonly key: string,
    readonly isLocation: boolean,
    /** How it was first written. */
    readonly spelling: TableRef,
  ) {}

  get current(): Table | undefined {
    return this.spans.at(-1)?.table;
  }

  tableAt(moment: Moment): Table | undefined {
    if (this.spans.length === 1) return this.spans[0]?.table;
    return this.spans.findLast(({ from }) => !from || compareMoments(from, moment) < 0)?.table;
  }
}
