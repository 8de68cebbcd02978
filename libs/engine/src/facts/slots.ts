import { compareRefs, type TableRef } from '@twinlake/contracts';
import { appended } from '../lists.js';
import { compareEntries, compareMentions, slotOf } from './entry.js';
import type { Entry } from './entry.js';
import { isWithin, Timeline } from './timeline.js';
import type { Period } from './timeline.js';

/** Up to this many entries are one list. Timelines for them would take more memory than they do. */
const FEW = 24;

/** The entries under one name. Those in one slot replace each other. */
export class Slots {
  private held: Entry[] | Map<string, Timeline> = [];

  get size(): number {
    if (Array.isArray(this.held)) return this.held.length;
    return [...this.held.values()].reduce((sum, { size }) => sum + size, 0);
  }

  add(entry: Entry): void {
    if (!Array.isArray(this.held)) file(entry, this.held);
    else if (this.held.length < FEW) this.held = appended(this.held, entry);
    else file(entry, (this.held = this.bySlot()));
  }

  /** Returns whether the entry was there. */
  remove(entry: Entry): boolean {
    const { held } = this;
    if (!Array.isArray(held)) return held.get(slotOf(entry.statement))?.remove(entry) ?? false;
    const index = held.lastIndexOf(entry);
    if (index >= 0) held.splice(index, 1);
    return index >= 0;
  }

  /** For reading only: `thin` is the way to change them. */
  timelines(): ReadonlyMap<string, Timeline> {
    return this.bySlot();
  }

  /** A slot's first and last entries always stay, so `drop` is given only those that have more. */
  thin(drop: (timeline: Timeline) => void): void {
    if (Array.isArray(this.held) && !hasThreeOfAKind(this.held)) return;
    const timelines = this.bySlot();
    for (const timeline of timelines.values()) if (timeline.size > 2) drop(timeline);
    this.held = timelines;
    if (this.size <= FEW)
      this.held = [...timelines.values()].flatMap(({ entries }) => entries).slice();
  }

  /** In order of time. */
  reads(): readonly Entry[] {
    if (!Array.isArray(this.held)) return this.held.get('read')?.entries ?? [];
    return this.held.filter(({ statement }) => statement.kind === 'read').sort(compareEntries);
  }

  /** Adds each slot's last entry in the period to `latest`, and returns the first entry of all. */
  gather(period: Period, latest: Map<string, Entry>): Entry | undefined {
    let first: Entry | undefined;
    for (const entry of Array.isArray(this.held) ? this.held : endsOf(this.held, period)) {
      if (!isWithin(entry, period)) continue;
      if (!first || compareMentions(entry, first) < 0) first = entry;
      const slot = slotOf(entry.statement);
      const known = latest.get(slot);
      if (!known || compareEntries(entry, known) > 0) latest.set(slot, entry);
    }
    return first;
  }

  /** How the name was written in the period. The search ends once `most` ways are found. */
  spellings(period: Period, most: number): TableRef[] {
    const { held } = this;
    const lists = Array.isArray(held) ? [held] : Array.from(held.values(), (one) => one.entries);
    const found: TableRef[] = [];
    for (const entries of lists) {
      for (let at = entries.length - 1; at >= 0 && found.length < most; at -= 1) {
        const entry = entries[at] as Entry;
        const isKnown = found.some((spelling) => compareRefs(spelling, entry.table) === 0);
        if (!isKnown && isWithin(entry, period)) found.push(entry.table);
      }
    }
    return found;
  }

  private bySlot(): Map<string, Timeline> {
    if (!Array.isArray(this.held)) return this.held;
    const timelines = new Map<string, Timeline>();
    for (const entry of this.held) file(entry, timelines);
    return timelines;
  }
}

function file(entry: Entry, timelines: Map<string, Timeline>): void {
  const slot = slotOf(entry.statement);
  const timeline = timelines.get(slot);
  if (timeline) timeline.add(entry);
  else timelines.set(slot, new Timeline(entry));
}

function hasThreeOfAKind(entries: readonly Entry[]): boolean {
  const kinds = entries.map(({ statement }) => statement.kind);
  return kinds.some((kind, at) => kinds.indexOf(kind) < at && at < kinds.lastIndexOf(kind));
}

function endsOf(timelines: ReadonlyMap<string, Timeline>, period: Period): Entry[] {
  const ends: Entry[] = [];
  for (const timeline of timelines.values()) {
    const [earliest, last] = [timeline.earliest(period), timeline.latest(period)];
    if (earliest && last) ends.push(earliest, last);
  }
  return ends;
}
