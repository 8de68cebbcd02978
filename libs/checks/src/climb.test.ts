import { LakeError } from '@twinlake/lake';
import { describe, expect, it } from 'vitest';
import { between, climbOn, field, table } from './testing/tables.js';

const ten = table();
const failing = (error) => () => Promise.reject(error);
const steps = ({ rungs }) => rungs.map(({ rung, verdict, bytes }) => `${rung} ${verdict} ${bytes}`);

it('climbs every rung in order, and gives each its own bytes', async () => {
  const climbed = await climbOn();
  expect(climbed).toMatchObject({ outcome: 'verified', relation: 'identical', sql: 'SELECT' });
  expect(steps(climbed)).toEqual([
    'files supported 0',
    'columns supported 0',
    'counts supported 0',
    'bounds unknown 0',
    'sample supported 100',
    'exact supported 100',
  ]);
});

it('calls fewer rows a subset, even of fewer columns', async () => {
  const fields = [field('v'), field('w')];
  expect((await climbOn(ten, table({ fields }))).relation).toBe('projection');
  expect((await climbOn(ten, table({ fields, rows: between(11) }))).relation).toBe('subset');
});

it('says which of the two counts is whose', async () => {
  const { rungs } = await climbOn(ten, table({ rows: between(2000) }));
  expect(rungs.at(-1)?.reason).toContain('the table has 10 rows, and the container 2,000');
});

it.each([
  [1000, '0.3%'],
  [100, '3%'],
  [10, '26%'],
  [1, '95%'],
])('states what a sample of %i rows can miss', async (sampleRows, share) => {
  const { outcome, reason } = await climbOn(ten, ten, {}, { sampleRows, rungs: ['sample'] });
  expect(outcome).toBe('supported');
  expect(reason).toContain(`at 95% confidence it lacks at most ${share} of the rows`);
});

it.each([
  { containedRows: 9, containerRows: 10, excess: 0 },
  { containedRows: 10, containerRows: 11, excess: 0 },
  { containedRows: 10, containerRows: 9, excess: 1 },
  { containedRows: 10, containerRows: 10, excess: NaN },
])('gives no verdict on counts that do not add up: %o', async (counted) => {
  expect((await climbOn(ten, ten, { exact: async () => counted })).outcome).toBe('unknown');
});

it('refutes a table that turns out to be empty', async () => {
  const unsure = table({ rows: between(0, Infinity) });
  expect(await climbOn(unsure)).toMatchObject({
    outcome: 'refuted',
    reason: expect.stringContaining('empty'),
  });
});

describe('the budget', () => {
  it('reads no rows if a pass is beyond it', async () => {
    const climbed = await climbOn(ten, ten, {}, { bytes: 99 });
    expect(climbed).toMatchObject({ outcome: 'unknown', isPassing: false });
    expect(steps(climbed).slice(-2)).toEqual(['sample unknown 0', 'exact unknown 0']);
  });

  it('spends a single pass on the proof', async () => {
    const climbed = await climbOn(ten, ten, {}, { bytes: 199 });
    expect(steps(climbed).slice(-2)).toEqual(['sample unknown 0', 'exact supported 100']);
  });

  it('lets a sample stand if it leaves too few bytes for the proof', async () => {
    const climbed = await climbOn(ten, ten, { estimate: async () => 60 }, { bytes: 150 });
    expect(climbed).toMatchObject({ outcome: 'supported', reason: expect.stringContaining('95%') });
  });

  it('lets a sample stand if time runs out in the proof', async () => {
    const stop = new AbortController();
    const exact = () => {
      stop.abort(new DOMException('Time is up', 'TimeoutError'));
      return Promise.reject(new Error('interrupted'));
    };
    const climbed = await climbOn(ten, ten, { exact }, { signal: stop.signal });
    expect(climbed).toMatchObject({ outcome: 'supported', isPassing: false });
    expect(climbed.rungs.at(-1)?.reason).toContain('Time is up');
  });
});

describe('a fault', () => {
  it.each([
    ['unreachable', true],
    ['changed', true],
    ['corrupt', false],
  ] as const)('that is %s gives unknown, even after a sample', async (fault, isPassing) => {
    const climbed = await climbOn(ten, ten, { exact: failing(new LakeError(fault, 'Why')) });
    expect(climbed).toMatchObject({ outcome: 'unknown', reason: 'Why', isPassing });
  });

  it('in the first rung ends the climb, since the tables may be clones', async () => {
    const sharedFiles = failing(new LakeError('missing', 'Gone'));
    expect(steps(await climbOn(ten, ten, { sharedFiles }))).toEqual(['files unknown 0']);
  });

  it('of an unknown kind is not quoted', async () => {
    const climbed = await climbOn(ten, ten, { sample: failing(new TypeError('a secret')) });
    expect(climbed.outcome).toBe('unknown');
    expect(JSON.stringify(climbed)).not.toContain('secret');
  });
});
