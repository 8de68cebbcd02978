import { expect, it } from 'vitest';
import { aFinding } from '@twinlake/store/testing';
import { differences, requestsAtStart } from './differences.js';
import { inSlices } from './in-slices.js';

it('finds what opened, changed and closed', async () => {
  const stored = [aFinding('same'), aFinding('changed'), aFinding('gone')];
  const current = [aFinding('new'), aFinding('changed', { score: 1 }), aFinding('same')];
  expect(await inSlices(differences(stored, current))).toEqual([
    { type: 'detected', finding: current[0] },
    { type: 'updated', finding: current[1] },
    { type: 'resolved', finding: aFinding('gone', { resolution: 'no-longer-contained' }) },
  ]);
});

it('ignores the order of keys, and what JSON does not keep', async () => {
  const { reasons, ...rest } = aFinding('a', { bytes: 0 });
  const current = aFinding('a', { bytes: -0, supersededBy: undefined });
  expect(await inSlices(differences([{ ...rest, reasons }], [current]))).toEqual([]);
});

it('withdraws stored requests at a start, and brings retries forward', () => {
  const current = [
    { key: 'failed', request: { isRetry: true, notBefore: 99 } },
    { key: 'routine', request: { isRetry: false, notBefore: 99 } },
  ];
  expect(requestsAtStart(['gone', 'routine'], current)).toEqual([
    { key: 'gone', request: null },
    current[1],
    { key: 'failed', request: { isRetry: true, notBefore: 0 } },
  ]);
});
