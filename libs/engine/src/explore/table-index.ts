import { compareRefs, searchable, wordsOf, type TableRef } from '@twinlake/contracts';
import type { Lake } from '../lake.js';
import { spellingsOf } from '../queries/tables.js';
import type { Table } from '../tables/table.js';
import { isKnown, type KnownTable } from './shape.js';

/** With more new names than this, one sort costs less than an insertion for each. */
const MOST_INSERTED = 500;

interface Entry {
  table: KnownTable;
  ref: TableRef;
  name: string;
  text: string;
}

/** The live tables by name, for searches. It costs nothing until the first one. */
export class TableIndex {
  private sorted: Entry[] = [];
  private readonly entries = new Map<Table, Entry>();
  /** The tables that have changed since the last search. Null stands for all. */
  private changed: Set<Table> | null = null;

  constructor(private readonly lake: Lake) {}

  note(tables: Iterable<Table>): void {
    if (!this.changed) return;
    for (const table of tables) this.changed.add(table);
    // An index that nobody searches must not keep every table that has come and gone.
    if (this.changed.size <= this.lake.catalog.tables.size) return;
    this.changed = null;
    this.sorted = [];
    this.entries.clear();
  }

  /** The tables with every word in a name, an owner or the domain. One that is named exactly leads. */
  search(typed: string): readonly { table: KnownTable }[] {
    this.renew();
    const words = wordsOf(typed);
    if (words.length === 0) return this.sorted;
    const found = words.reduce(
      (left, word) => left.filter(({ text }) => text.includes(word)),
      this.sorted,
    );
    const whole = searchable(typed.trim());
    const isNamed = ({ name }: Entry): boolean =>
      name.endsWith(whole) && './'.includes(name.at(-whole.length - 1) ?? '.');
    return found.filter(isNamed).concat(found.filter((entry) => !isNamed(entry)));
  }

  private renew(): void {
    const [added, gone] = [new Set<Entry>(), new Set<Entry>()];
    for (const table of this.changed ?? this.lake.catalog.tables.values()) {
      const old = this.entries.get(table);
      const entry = isKnown(table) && table.profile.live ? entryOf(table) : null;
      if (old && entry && byName(old, entry) === 0) {
        old.text = entry.text;
        continue;
      }
      this.entries.delete(table);
      if (old) gone.add(old);
      if (!entry) continue;
      this.entries.set(table, entry);
      added.add(entry);
    }
    this.changed = new Set();
    if (gone.size > 0) this.sorted = this.sorted.filter((entry) => !gone.has(entry));
    if (added.size > MOST_INSERTED) this.sorted = [...this.sorted, ...added].sort(byName);
    else for (const entry of added) this.sorted.splice(this.placeOf(entry), 0, entry);
  }

  private placeOf(entry: Entry): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (byName(this.sorted[middle] ?? entry, entry) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function byName(a: Entry, b: Entry): number {
  return compareRefs(a.ref, b.ref);
}

function entryOf(table: KnownTable): Entry {
  const { ref, owners, domain } = table.profile;
  const refs = table.spans.length > 1 ? spellingsOf(table) : [ref];
  const names = refs.map(({ namespace, name }) => `${namespace}/${name}`);
  const text = searchable([...names, ...owners, domain ?? ''].join(' '));
  return { table, ref, name: searchable(ref.name), text };
}
