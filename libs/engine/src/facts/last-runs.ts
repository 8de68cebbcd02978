import type { Entry, Statement } from './entry.js';

export type RunEntry = Entry<Extract<Statement, { kind: 'ran' }>>;

/** Two gaps and three lengths are enough to see past one rerun or one slow day. */
const COUNTED = 3;

/** The last few runs among the entries of one slot, oldest first. A repeat counts once. */
export function lastRuns(newestFirst: Iterable<Entry>): RunEntry[] {
  const runs: RunEntry[] = [];
  for (const entry of newestFirst) {
    if (runs.length === COUNTED || entry.statement.kind !== 'ran') break;
    if (entry.at !== runs[0]?.at) runs.unshift(entry as RunEntry);
  }
  return runs;
}
