import { compareRefs } from '@twinlake/contracts';
import type { JobRef } from '@twinlake/contracts';
import { jobKey } from '../facts/entry.js';
import type { Entry } from '../facts/entry.js';
import type { Span } from '../facts/name.js';
import { isWithin } from '../facts/timeline.js';
import { NONE } from '../lists.js';

const LISTED = 5;

/** The jobs that read a table since the start of the readers' window. */
export class Readers {
  /** The first few by name. */
  listed: readonly JobRef[] = NONE;
  /** Every reader stays in the window at least until its start passes this time. */
  holdsUntil = Infinity;
  /** Null while the list has them all. */
  private jobs: Map<string, JobRef> | null = null;

  get count(): number {
    return this.jobs?.size ?? this.listed.length;
  }

  all(): JobRef[] {
    return [...(this.jobs?.values() ?? this.listed)];
  }

  note({ statement, at }: Entry, since: number): void {
    if (statement.kind !== 'read' || at < since) return;
    const { job } = statement;
    if (this.jobs?.has(jobKey(job)) ?? this.listed.some((one) => compareRefs(one, job) === 0))
      return;
    if (this.listed.length === LISTED) {
      this.jobs ??= new Map(this.listed.map((one) => [jobKey(one), one]));
      this.jobs.set(jobKey(job), job);
    }
    this.holdsUntil = Math.min(this.holdsUntil, at);
    const place = this.listed.findLastIndex((one) => compareRefs(one, job) < 0) + 1;
    if (place < LISTED) this.listed = this.listed.slice(0, LISTED - 1).toSpliced(place, 0, job);
  }

  /**
   * Every read of a name that the table holds now counts, even one of an earlier table: a job that
   * read the name yesterday will read it tomorrow.
   */
  recount(spans: readonly Span[], since: number): void {
    this.jobs = null;
    this.listed = NONE;
    this.holdsUntil = Infinity;
    for (const span of spans) {
      for (const read of span.name.slots.reads().toReversed()) {
        if (read.at < since) break;
        if (span.to && !isWithin(read, span)) continue;
        this.note(read, since);
      }
    }
  }
}
