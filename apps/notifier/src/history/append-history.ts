import { randomUUID } from 'node:crypto';
import type { HistoryTable, Settings } from '@twinlake/contracts';
import type { Chore } from '@twinlake/service';
import type { Store } from '@twinlake/store';
import { putFile } from './put-file.js';
import { decisionRow, eventRow } from './rows.js';

const NAME = 'history';
const ROWS_IN_A_FILE = 5000;
const DAY = 86_400_000;

type Sources = Pick<Store, 'events' | 'audit' | 'chores'>;

export function historyChore(settings: Settings, store: Sources): Chore {
  return {
    name: NAME,
    everyMillis: settings.history?.everyMillis ?? DAY,
    async work(signal) {
      await appendHistory(settings, store, signal);
    },
  };
}

/**
 * Writes the events and decisions since the last time as new Bronze files, and counts them. A crash
 * just after a file is written repeats its rows in the next, and `promote` keeps one of each.
 */
export async function appendHistory(
  { history, s3 }: Pick<Settings, 'history' | 's3'>,
  { events, audit, chores }: Sources,
  signal: AbortSignal,
): Promise<number> {
  if (!history) {
    // Or the database would keep every update for a history that is no longer written.
    await events.forget(NAME);
    return 0;
  }
  const installation = await events.source();
  let written = 0;
  const put = async (table: HistoryTable, rows: readonly object[]): Promise<void> => {
    // By the day of writing, so that a promote of the last days misses nothing that was written late.
    const [day = '', time = ''] = new Date().toISOString().split('T');
    const name = `${time.slice(0, 8).replaceAll(':', '')}-${randomUUID()}.json`;
    const text = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
    await putFile(`${history.location}/${table}/date=${day}/${name}`, text, s3, signal);
    written += rows.length;
  };

  for (let isFull = true; isFull;) {
    signal.throwIfAborted();
    const page = await events.list({ after: await events.position(NAME), limit: ROWS_IN_A_FILE });
    const entries = await audit.list({ after: await chores.position(NAME), limit: ROWS_IN_A_FILE });
    const [lastEvent, lastEntry] = [page.at(-1), entries.at(-1)];
    if (lastEvent) {
      await put(
        'finding_events',
        page.map((event) => eventRow(event, installation)),
      );
      await events.advance(NAME, lastEvent.sequence);
    }
    if (lastEntry) {
      await put(
        'decisions',
        entries.map((entry) => decisionRow(entry, installation)),
      );
      await chores.advance(NAME, lastEntry.serial);
    }
    isFull = Math.max(page.length, entries.length) === ROWS_IN_A_FILE;
  }
  return written;
}
