import { lastRuns } from './last-runs.js';
import { jobKey, slotOf } from './entry.js';
import type { Entry } from './entry.js';
import type { Family, Name } from './name.js';
import type { Horizon } from './receipt.js';
import type { Timeline } from './timeline.js';

/** A hub keeps a read for each of its readers. Such a slot is swept more seldom, the more it keeps. */
const NEEDED_PER_SWEEP = 5000;

/**
 * Drops the entries that were superseded before the horizon. Until then they are kept, because a
 * rename, drop or failure that arrives late can make one of them current again.
 */
export class Sweep {
  constructor(
    private readonly horizon: Horizon,
    private readonly windowStart: number,
    private readonly forgotten: number[],
  ) {}

  /** Returns whether a later sweep may find more to drop. */
  tidy(name: Name): boolean {
    let hasRecent = false;
    name.slots.thin((timeline) => {
      if (timeline.rest > 0) {
        timeline.rest -= 1;
        hasRecent = true;
        return;
      }
      const needed = name.spans.flatMap((span) => {
        const old = this.oldAmong(timeline.within(span));
        return [
          ...old.slice(0, 1),
          ...latestBy(old, (entry) => this.readerOf(entry)),
          ...lastRuns(old.toReversed()),
        ];
      });
      timeline.rest = Math.floor(needed.length / NEEDED_PER_SWEEP);
      hasRecent = this.retain(timeline, needed) || hasRecent;
    });
    return hasRecent;
  }

  /** Every link that changed something is kept. */
  tidyLinks({ links, turns }: Family): boolean {
    const endsOf = (link: Entry): string => link.name.key + slotOf(link.statement);
    return this.retain(links, [...turns, ...latestBy(this.oldAmong(links.entries), endsOf)]);
  }

  private oldAmong(entries: readonly Entry[]): Entry[] {
    return entries.filter((entry) => entry.receipt.isBefore(this.horizon));
  }

  private readerOf({ statement, at }: Entry): string {
    return statement.kind === 'read' && at >= this.windowStart ? jobKey(statement.job) : '';
  }

  private retain(timeline: Timeline, needed: readonly Entry[]): boolean {
    const old = this.oldAmong(timeline.entries);
    const hasRecent = old.length < timeline.size;
    const dropped = new Set(old);
    for (const entry of needed) dropped.delete(entry);
    timeline.retain((entry) => !dropped.has(entry));
    for (const { receipt } of dropped) receipt.release(this.forgotten);
    return hasRecent;
  }
}

function latestBy(entries: readonly Entry[], keyOf: (entry: Entry) => string): Iterable<Entry> {
  return new Map(entries.map((entry) => [keyOf(entry), entry])).values();
}
