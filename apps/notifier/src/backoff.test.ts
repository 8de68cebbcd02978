import { expect, it } from 'vitest';
import { backoff, retryAfterMillis } from './backoff.js';
import { USUAL_POLICY } from './webhooks/webhook-policy.js';

it.each([
  [1, 1000],
  [2, 2000],
  [5, 16_000],
  [10, 300_000],
  [5000, 300_000],
])('after %i failures waits %i ms, and up to a fifth more', (failures, least) => {
  const { firstRetryMillis, longestRetryMillis } = USUAL_POLICY;
  const waits = Array.from({ length: 50 }, () =>
    backoff(failures, firstRetryMillis, longestRetryMillis),
  );
  expect(Math.min(...waits)).toBeGreaterThanOrEqual(least);
  expect(Math.max(...waits)).toBeLessThanOrEqual(least * 1.2);
  expect(new Set(waits).size).toBeGreaterThan(1);
});

it.each([
  ['120', 120_000],
  ['0.5', 500],
  ['Wed, 01 Jan 2025 00:01:00 GMT', 60_000],
  ['Tue, 31 Dec 2024 00:00:00 GMT', 0],
  ['-5', 0],
  ['soon', 0],
  [undefined, 0],
])('reads Retry-After: %s as %i ms', (header, millis) => {
  expect(retryAfterMillis(header, Date.UTC(2025, 0, 1))).toBe(millis);
});
