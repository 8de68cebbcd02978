import { MICROS_PER_DAY } from '@twinlake/contracts';
import type { Finding } from '@twinlake/contracts';
import { compareEntries } from '../facts/entry.js';
import { lastRuns } from '../facts/last-runs.js';
import type { RunEntry } from '../facts/last-runs.js';
import type { Lake } from '../lake.js';
import type { Table } from '../tables/table.js';
import type { Candidate } from './candidate.js';

const MONTH = 30 * MICROS_PER_DAY;

/** What a table costs in a month, which is what its removal saves. */
export function savingOf({ table, profile }: Candidate, lake: Lake): Finding['saving'] {
  const { currency, storagePerTerabyteMonth, computePerHour } = lake.settings.prices;
  // The files of a shallow clone are not its own to free.
  const bytes = profile.history.sighting?.borrows.length ? null : profile.bytes;
  const seconds = secondsPerMonth(table, lake.catalog.windowStart);
  if (bytes === null && seconds === null) return null;
  const storage = bytes === null ? null : rounded((bytes / 1e12) * storagePerTerabyteMonth);
  const compute = seconds === null ? null : rounded((seconds / 3600) * computePerHour);
  return { currency, monthly: rounded((storage ?? 0) + (compute ?? 0)), storage, compute };
}

/** Of the busiest job alone: Spark and Airflow report one piece of work as several nested jobs. */
function secondsPerMonth({ spans }: Table, since: number): number | null {
  const byJob = new Map<string, RunEntry[]>();
  for (const span of spans) {
    for (const [slot, timeline] of span.name.slots.timelines()) {
      if (!slot.startsWith('ran ')) continue;
      byJob.set(slot, [...(byJob.get(slot) ?? []), ...lastRuns(timeline.newestFirst(span))]);
    }
  }
  let most: number | null = null;
  for (const entries of byJob.values()) {
    const runs = lastRuns(entries.sort(compareEntries).reverse());
    const seconds = (runs.at(-1)?.at ?? -Infinity) >= since ? paceOf(runs) : null;
    if (seconds !== null) most = Math.max(most ?? 0, seconds);
  }
  return most;
}

/** Errs low: the shortest run, at the longest gap. A job that has run once counts as monthly. */
function paceOf(runs: readonly RunEntry[]): number | null {
  const lengths = runs.flatMap(({ statement }) => statement.seconds ?? []);
  if (lengths.length === 0) return null;
  const gaps = runs.slice(1).map(({ at }, index) => at - (runs[index] as RunEntry).at);
  const perMonth = gaps.length > 0 ? MONTH / Math.max(...gaps) : 1;
  return Math.min(Math.min(...lengths) * perMonth, MONTH / 1e6);
}

/** An estimate needs no more digits, and with fewer a rerun seldom changes the finding. */
function rounded(amount: number): number {
  return Number(amount.toPrecision(3));
}
