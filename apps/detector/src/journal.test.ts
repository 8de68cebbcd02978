import { aChange, aCommit, aFinding, useDatabase } from '@twinlake/store/testing';
import { expect, it } from 'vitest';
import { Fenced, Journal } from './journal.js';

const database = useDatabase();
const HOUR = 3_600_000;

const manyChanges = aCommit({
  lastSerial: 1,
  retained: [{ serial: 1, receivedAt: 5, format: 1, fact: '{}' }],
  changes: Array.from({ length: 2001 }, (_, index) => aChange(aFinding(`t${index}`), 0)),
});

async function openJournal(store, announce) {
  const term = await store.detector.acquire('one', HOUR);
  const journal = new Journal(store, { announce } as never, term, new AbortController().signal);
  await journal.open();
  return journal;
}

it('commits very many changes in parts, and numbers their events without a gap', async () => {
  const store = await database.open();
  const announced = [];
  const journal = await openJournal(store, (sequence) => announced.push(sequence));
  await journal.commit(manyChanges, { 0: 7 });

  expect(announced).toEqual([2000, 2001]);
  expect((await store.detector.acquire('one', HOUR)).offsets).toEqual({ 0: 7 });
  expect(await journal.openFindings()).toHaveLength(2001);
  expect(await database.sql('SELECT count(*)::int AS n FROM finding_events')).toEqual([
    { n: 2001 },
  ]);
});

it('leaves its successor the facts from which to work out a part that was not committed', async () => {
  const store = await database.open();
  let takeover;
  const journal = await openJournal(store, () => (takeover = store.detector.acquire('one', HOUR)));
  await expect(journal.commit(manyChanges, { 0: 7 })).rejects.toThrow(Fenced);

  expect(await takeover).toMatchObject({ lastSerial: 1 });
  expect((await takeover).offsets).toEqual({});
  expect(await store.detector.retained({ after: 0, limit: 9, size: 99 })).toHaveLength(1);
  expect(await journal.openFindings()).toHaveLength(2000);
});

it.each(['dropped', 'superseded'])('commits with the facts all that is %s', async (resolution) => {
  const announced = [];
  const journal = await openJournal(await database.open(), (sequence) => announced.push(sequence));
  const gone = manyChanges.changes.map(({ finding }) =>
    aChange({ ...finding, resolution }, 0, 'resolved'),
  );
  await journal.commit({ ...manyChanges, changes: [...gone, aChange(aFinding('new'), 0)] }, {});
  expect(announced).toEqual([2001, 2002]);
});
