import { compareRefs } from '@twinlake/contracts';
import type { JobRef } from '@twinlake/contracts';
import { jobKey } from '../facts/entry.js';
import type { Table } from './table.js';

/** The jobs that wrote a table since a time, or were declared to, by name. */
export function writersOf({ spans }: Table, since: number): JobRef[] {
  const jobs = new Map<string, JobRef>();
  for (const span of spans) {
    for (const timeline of span.name.slots.timelines().values()) {
      const { statement, at = -Infinity } = timeline.latest(span) ?? {};
      const isWrite = statement?.kind === 'ran' || statement?.kind === 'write';
      if (isWrite && at >= since) jobs.set(jobKey(statement.job), statement.job);
    }
  }
  return [...jobs.values()].sort(compareRefs);
}
