import { compareRefs } from '@twinlake/contracts';
import type { JobRef } from '@twinlake/contracts';
import { jobKey } from '../facts/entry.js';
import type { Entry } from '../facts/entry.js';
import type { Span } from '../facts/name.js';

const LISTED = 5;

/** The jobs that read a table since the start of the readers' window. */
export class Readers {
  /** The first few by name. */
  listed: readonly JobRef[] = [];
  /** Every reader stays in the window at least until its start passes this time. */
  holdsUntil = Infinity;
  private jobs: Map<string, JobRef> | null = null;

  get count(): number {
    return this.jobs?.size ?? 0;
  }

  all(): JobRef[] {
    return [...(this.jobs?.values() ?? [])];
  }

  note({ statement, at }: Entry, since: number): void {
    if (statement.kind !== 'read' || at < since) return;
    const key = jobKey(statement.job);
    this.jobs ??= new Map();
    if (this.jobs.has(key)) return;
    this.jobs.set(key, statement.job);
    this.holdsUntil = Math.min(this.holdsUntil, at);
    const place = this.listed.findLastIndex((job) => compareRefs(job, statement.job) < 0) + 1;
    if (place < LISTED)
      this.listed = this.listed.slice(0, LISTED - 1).toSpliced(place, 0, statement.job);
  }

  /**
   * Every read of a name that the table holds now counts, even one of an earlier table: a job that
   * read the name yesterday will read it tomorrow.
   */
  recount(spans: readonly Span[], since: number): void {
    this.jobs = null;
    this.listed = [];
    this.holdsUntil = Infinity;
    for (const span of spans) {
      const reads = span.name.slots.get('read');
      if (!reads) continue;
      for (const read of (span.to ? reads.within(span) : reads.entries).toReversed()) {
        if (read.at < since) break;
        this.note(read, since);
      }
    }
  }
}
