import { expect, it } from 'vitest';
import { trendOf } from './trend.js';

const NOW = Date.parse('2026-06-01T12:30:00Z');
const hour = (time, detected, resolved) => ({ at: Date.parse(time), detected, resolved });

it('goes by the hour while the history is short', () => {
  const { unit, points } = trendOf(
    [hour('2026-06-01T10:00Z', 5, 0), hour('2026-06-01T12:00Z', 1, 2)],
    NOW,
  );
  expect(unit).toBe('hour');
  expect(points.slice(-4).map(({ open }) => open)).toEqual([0, 5, 5, 4]);
});

it('carries in what was open before its 90 days, and what a fast clock dates after them', () => {
  const { unit, points } = trendOf(
    [hour('2025-01-01T00:00Z', 9, 2), hour('2026-06-02T00:00Z', 1, 0)],
    NOW,
  );
  expect([unit, points.length, points[0].open]).toEqual(['day', 90, 7]);
  expect(points.at(-1)).toEqual({
    at: '2026-06-01T00:00:00.000Z',
    detected: 1,
    resolved: 0,
    open: 8,
  });
});
