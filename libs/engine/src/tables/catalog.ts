import { compareMoments } from '../facts/entry.js';
import type { Entry } from '../facts/entry.js';
import { Family } from '../facts/name.js';
import type { Name, Span } from '../facts/name.js';
import type { Names } from '../facts/naming.js';
import { NONE } from '../lists.js';
import type { Steps } from '../steps.js';
import { Identities } from './identity.js';
import { keyOf, Table } from './table.js';

export interface CatalogChanges {
  /** Tables about which something was said, or unsaid. */
  stale: Set<Table>;
  /** Those of them whose names now cover other periods, so that their children must look again. */
  regrouped: Set<Table>;
}

/** Files entries under their names, and resolves names into tables. */
export class Catalog {
  readonly tables = new Set<Table>();
  private readonly unresolved = new Set<Family>();
  private readonly recount = new Set<Table>();
  private stale = new Set<Table>();
  /** The start of the window in which a job counts as a reader or writer. */
  windowStart = -Infinity;

  constructor(private readonly names: Names) {}

  add(entry: Entry): void {
    const { name } = entry;
    if (isLink(entry)) {
      const other = this.otherEnd(entry);
      if (!this.isRepeat(entry, other)) {
        this.unresolved.add(this.unite(familyOf(name), familyOf(other)));
      }
      familyOf(name).links.add(entry);
      return;
    }

    name.slots.add(entry);
    if (name.spans.length === 0) {
      if (name.family) this.unresolved.add(name.family);
      else this.found(name);
    }
    for (const table of tablesAffectedBy(entry)) {
      table.readers.note(entry, this.windowStart);
      this.stale.add(table);
    }
  }

  /** Returns whether the entry was still there. */
  remove(entry: Entry): boolean {
    const { name, statement } = entry;
    if (isLink(entry)) {
      if (!this.isRepeat(entry, this.otherEnd(entry))) this.unresolved.add(familyOf(name));
      return familyOf(name).links.remove(entry);
    }
    for (const table of tablesAffectedBy(entry)) {
      this.stale.add(table);
      if (statement.kind === 'read') this.recount.add(table);
    }
    return name.slots.remove(entry);
  }

  /** Moves the start of the readers' window forward. */
  slideWindow(start: number): void {
    if (start <= this.windowStart) return;
    this.windowStart = start;
    for (const table of this.tables) {
      if (table.readers.holdsUntil < start) this.recount.add(table);
    }
  }

  *takeChanges(): Steps<CatalogChanges> {
    const regrouped = new Set<Table>();
    for (const family of this.unresolved) {
      this.resolve(family, regrouped);
      yield;
    }
    const { stale } = this;
    for (const table of [...regrouped, ...this.recount]) {
      table.readers.recount(table.spans, this.windowStart);
      stale.add(table);
      yield;
    }
    this.unresolved.clear();
    this.recount.clear();
    this.stale = new Set();
    return { stale, regrouped };
  }

  private otherEnd({ name, statement }: Entry): Name {
    if (statement.kind === 'alias') return this.names.of(statement.alias);
    return statement.kind === 'rename' ? this.names.of(statement.from) : name;
  }

  /** Every rerun repeats its symlinks, which must not cost a replay of the family. */
  private isRepeat(link: Entry, other: Name): boolean {
    const { family, current } = link.name;
    const lastTurn = family?.turns.at(-1);
    return (
      link.statement.kind === 'alias' &&
      current !== undefined &&
      current === other.current &&
      (!lastTurn || compareMoments(link, lastTurn) > 0)
    );
  }

  private unite(a: Family, b: Family): Family {
    if (a === b) return a;
    const [larger, smaller] = a.links.size >= b.links.size ? [a, b] : [b, a];
    for (const name of smaller.names) {
      name.family = larger;
      larger.names.push(name);
    }
    for (const link of smaller.links.entries) larger.links.add(link);
    this.unresolved.delete(smaller);
    return larger;
  }

  /** The usual case needs no replay: a new name that has always meant one table. */
  private found(name: Name): void {
    const table = new Table(name, 0);
    table.spans = name.spans = [{ name, from: null, to: null, vacated: null, table }];
    this.tables.add(table);
  }

  private resolve(family: Family, regrouped: Set<Table>): void {
    const former = new Map<string, Table>();
    for (const { table } of family.names.flatMap(({ spans }) => spans)) {
      table.spans = NONE;
      former.set(table.key, table);
      regrouped.add(table);
    }

    const { incarnations, turns } = new Identities(family, this.names);
    family.turns = turns.slice();
    const spans = new Map(family.names.map((name): [Name, Span[]] => [name, []]));
    for (const { tenures } of incarnations) {
      const first = tenures.reduce((a, b) =>
        keyOf(a.name, a.index) < keyOf(b.name, b.index) ? a : b,
      );
      const table =
        former.get(keyOf(first.name, first.index)) ?? new Table(first.name, first.index);
      table.spans = tenures.map(({ name, index, from, to, vacated }) => {
        const span = { name, from, to, vacated, table };
        (spans.get(name) as Span[])[index] = span;
        return span;
      });
      this.tables.add(table);
      regrouped.add(table);
    }
    for (const [name, own] of spans) name.spans = own.slice();
    for (const table of former.values()) if (table.spans.length === 0) this.tables.delete(table);
  }
}

function familyOf(name: Name): Family {
  return (name.family ??= new Family([name]));
}

function isLink({ statement: { kind } }: Entry): boolean {
  return kind === 'alias' || kind === 'rename' || kind === 'drop';
}

function tablesAffectedBy(entry: Entry): Table[] {
  const { name, statement } = entry;
  const table = name.tableAt(entry);
  if (!table || !name.current) return [];
  return statement.kind === 'read' && table !== name.current ? [table, name.current] : [table];
}
