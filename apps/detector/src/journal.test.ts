import { expect, it } from 'vitest';
import type { FindingChange } from '@twinlake/contracts';
import { TableEventFeed } from '@twinlake/messaging';
import { aFinding, useDatabase } from '@twinlake/store/testing';
import { Fenced, Journal } from './journal.js';

const database = useDatabase();
const NOTHING = { lastSerial: 0, retained: [], forgotten: [], requests: [], reviewRequests: [] };

/** Another detector takes over after the first part of the commit. Gives the events that it finds. */
async function eventsOfFirstPart(changes: FindingChange[]): Promise<number> {
  const store = await database.open();
  const term = await store.detector.acquire('first', 0);
  if (!term) throw new Error('The first detector has no term');
  const commit = store.detector.commit.bind(store.detector);
  store.detector.commit = (...given) =>
    commit(...given).finally(() => store.detector.acquire('first', 0));
  const feed = new TableEventFeed(store.events);
  const journal = new Journal(store, feed, term, new AbortController().signal);
  await journal.open();
  await expect(journal.commit({ ...NOTHING, changes }, {})).rejects.toThrow(Fenced);
  return store.events.lastSequence();
}

function resolved(
  count: number,
  resolution: FindingChange['finding']['resolution'],
): FindingChange[] {
  return Array.from({ length: count }, (_, index) => ({
    type: 'resolved',
    finding: aFinding(`${String(resolution)} ${String(index)}`, { resolution }),
  }));
}

it('leaves to later parts what the next detector can work out', async () => {
  expect(await eventsOfFirstPart(resolved(2001, 'no-longer-contained'))).toBe(2000);
});

it.each(['dropped', 'superseded'] as const)(
  'commits each finding that is %s with its facts',
  async (resolution) => {
    const changes = [...resolved(2001, resolution), ...resolved(1, 'no-longer-contained')];
    expect(await eventsOfFirstPart(changes)).toBe(2001);
  },
);
