import { ColumnSet } from './column-set.js';

interface Column {
  readonly name: string;
  readonly id: number;
  /** The ids of the sets that have it, ascending. Released ones are swept out when they are the majority. */
  sets: number[];
  released: number;
  /** For each set whose rarest column this was: its id, and the id of its next rarest column. */
  anchored: number[] | null;
}

/** Supersets are narrowed down by this many of the rarest columns, before whole sets are compared. */
const PROBED = 3;

/**
 * The schema graph: interned column sets, linked by containment.
 *
 * An equal set or a superset must have a set's rarest columns, and a subset must be anchored at one of
 * its columns. Both searches run along lists of numbers, and touch a set only when it is likely to fit.
 */
export class ColumnSetIndex {
  private readonly columns = new Map<string, Column>();
  private readonly sets = new Map<number, ColumnSet>();
  /** By a column's id, the last call of `intern` to meet it. */
  private readonly metIn: number[] = [];
  private readonly freeIds: number[] = [];
  private call = 0;

  all(): Iterable<ColumnSet> {
    return this.sets.values();
  }

  /** `names` must not be empty, and must not change afterwards. */
  intern(names: readonly string[]): ColumnSet {
    const columns = this.meet(names);
    const rarest = rarestOf(columns);
    const larger = this.setsOf(rarest.map(({ sets }) => sets).reduce(intersection));
    const equal = larger.find(
      (set) => set.size === columns.length && this.shared(set) === set.size,
    );
    if (equal) return equal;

    const distinct = columns.length < names.length ? columns.map(({ name }) => name) : names;
    const set = new ColumnSet(this.call, distinct);
    this.linkSupersets(set, larger);
    this.linkSubsets(set, this.anchoredAt(columns));
    this.sets.set(set.id, set);
    for (const { sets } of columns) sets.push(set.id);
    const [anchor, next = anchor] = rarest as [Column, Column?];
    (anchor.anchored ??= []).push(set.id, next.id);
    return set;
  }

  release(set: ColumnSet): void {
    if (!this.sets.delete(set.id)) return;
    set.unlink();
    for (const name of set.columns) this.sweep(this.columns.get(name) as Column);
  }

  /** Marks the columns as those of this call, and returns each once. */
  private meet(names: readonly string[]): Column[] {
    const { metIn } = this;
    const call = ++this.call;
    const columns: Column[] = [];
    for (const name of names) {
      const column = this.columns.get(name) ?? this.newColumn(name);
      if (metIn[column.id] !== call) columns.push(column);
      metIn[column.id] = call;
    }
    return columns;
  }

  private newColumn(name: string): Column {
    const id = this.freeIds.pop() ?? this.metIn.push(0) - 1;
    const column = { name, id, sets: [], released: 0, anchored: null };
    this.columns.set(name, column);
    return column;
  }

  private anchoredAt(columns: readonly Column[]): ColumnSet[] {
    const { metIn, call } = this;
    const ids: number[] = [];
    for (const { anchored } of columns) {
      if (!anchored) continue;
      for (let at = 0; at < anchored.length; at += 2) {
        if (metIn[anchored[at + 1] as number] === call) ids.push(anchored[at] as number);
      }
    }
    return this.setsOf(ids);
  }

  /** Narrowest first, since all that contains a superset is one too, and needs no comparing. */
  private linkSupersets(set: ColumnSet, likely: readonly ColumnSet[]): void {
    for (const other of likely.filter(({ size }) => size > set.size).sort(bySize)) {
      if (set.supersets.has(other) || this.shared(other) < set.size) continue;
      for (const superset of other.containing()) set.linkTo(superset);
    }
  }

  private linkSubsets(set: ColumnSet, likely: readonly ColumnSet[]): void {
    const smaller = likely.filter(({ size }) => size < set.size).sort((a, b) => bySize(b, a));
    for (const other of smaller) {
      if (set.subsets.has(other) || !other.columns.every(this.isMet)) continue;
      for (const subset of other.contained()) subset.linkTo(set);
    }
  }

  /** How many of a set's columns are this call's. */
  private shared({ columns }: ColumnSet): number {
    let count = 0;
    for (const name of columns) if (this.isMet(name)) count += 1;
    return count;
  }

  private readonly isMet = (name: string): boolean =>
    this.metIn[(this.columns.get(name) as Column).id] === this.call;

  private setsOf(ids: readonly number[]): ColumnSet[] {
    return ids.map((id) => this.sets.get(id)).filter((set) => set !== undefined);
  }

  private sweep(column: Column): void {
    column.released += 1;
    if (column.released * 2 <= column.sets.length) return;
    const isLive = (id: number | undefined): boolean => id !== undefined && this.sets.has(id);
    column.sets = column.sets.filter(isLive);
    column.anchored &&= column.anchored.filter((_, at, all) => isLive(all[at - (at % 2)]));
    column.released = 0;
    if (column.sets.length > 0) return;
    this.columns.delete(column.name);
    this.freeIds.push(column.id);
  }
}

function bySize(a: ColumnSet, b: ColumnSet): number {
  return a.size - b.size;
}

/** Rarest first. Of equally rare ones the later is taken, as tables begin with their keys. */
function rarestOf(columns: readonly Column[]): Column[] {
  const rarest: Column[] = [];
  for (const column of columns) {
    let place = rarest.length;
    while (place > 0 && (rarest[place - 1] as Column).sets.length >= column.sets.length) place -= 1;
    if (place === PROBED) continue;
    for (let at = Math.min(rarest.length, PROBED - 1); at > place; at -= 1) {
      rarest[at] = rarest[at - 1] as Column;
    }
    rarest[place] = column;
  }
  return rarest;
}

/** Of two ascending lists. It takes longer and longer strides through the second, which may be far longer. */
function intersection(short: number[], long: readonly number[]): number[] {
  const both: number[] = [];
  let at = 0;
  for (const id of short) {
    for (let stride = 1; at < long.length && (long[at] as number) < id;) {
      const isShort = at + stride < long.length && (long[at + stride] as number) < id;
      at += isShort ? stride : 1;
      stride = isShort ? stride * 2 : 1;
    }
    if (at === long.length) break;
    if (long[at] === id) both.push(id);
  }
  return both;
}
