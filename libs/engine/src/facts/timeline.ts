import { compareEntries, compareMoments } from './entry.js';
import type { Entry, Moment } from './entry.js';

/** The moments after `from`, up to and including `to`. Null leaves an end open. */
export interface Period {
  readonly from: Moment | null;
  readonly to: Moment | null;
}

export function isWithin(moment: Moment, { from, to }: Period): boolean {
  return (!from || compareMoments(from, moment) < 0) && (!to || compareMoments(moment, to) <= 0);
}

/** Entries in order of event time, whatever order they arrive in. */
export class Timeline {
  /** The sweeps that will pass it by. */
  rest = 0;
  private items: Entry[];
  private sorted = true;

  constructor(first?: Entry) {
    this.items = first ? [first] : [];
  }

  get size(): number {
    return this.items.length;
  }

  get entries(): readonly Entry[] {
    if (!this.sorted) this.items.sort(compareEntries);
    this.sorted = true;
    return this.items;
  }

  add(entry: Entry): void {
    const last = this.items.at(-1);
    if (this.sorted && last && compareEntries(last, entry) > 0) this.sorted = false;
    this.items.push(entry);
  }

  /** Returns whether the entry was there. */
  remove(entry: Entry): boolean {
    const index = this.items.lastIndexOf(entry);
    if (index >= 0) this.items.splice(index, 1);
    return index >= 0;
  }

  retain(keep: (entry: Entry) => boolean): void {
    this.items = this.items.filter(keep);
  }

  earliest(period: Period): Entry | undefined {
    const start = this.start(period);
    return start < this.end(period) ? this.entries[start] : undefined;
  }

  latest(period: Period): Entry | undefined {
    const end = this.end(period);
    return this.start(period) < end ? this.entries[end - 1] : undefined;
  }

  within(period: Period): Entry[] {
    return this.entries.slice(this.start(period), this.end(period));
  }

  /** Unlike `within`, it costs only as much as is read. */
  *newestFirst(period: Period): Iterable<Entry> {
    const start = this.start(period);
    for (let at = this.end(period) - 1; at >= start; at -= 1) yield this.entries[at] as Entry;
  }

  private start({ from }: Period): number {
    return from ? this.countUpTo(from) : 0;
  }

  private end({ to }: Period): number {
    return to ? this.countUpTo(to) : this.items.length;
  }

  private countUpTo(moment: Moment): number {
    const { entries } = this;
    let low = 0;
    let high = entries.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compareMoments(entries[middle] as Entry, moment) <= 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
