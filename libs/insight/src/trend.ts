import type { Trend } from '@twinlake/contracts/console';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const LEAST_POINTS = { hour: 12, day: 7 };
const MOST_DAYS = 90;

export interface HourCount {
  /** The hour's start, in milliseconds since 1970. */
  at: number;
  detected: number;
  resolved: number;
}

/** By the hour for a history of under two days, and else by the day. */
export function trendOf(hours: readonly HourCount[], now: number): Trend {
  const first = hours.reduce((least, { at }) => Math.min(least, at), now);
  const unit = now - first < 2 * DAY ? 'hour' : 'day';
  const step = unit === 'hour' ? HOUR : DAY;
  const last = Math.floor(now / step);
  const span = last - Math.floor(first / step) + 2;
  const length = Math.min(MOST_DAYS, Math.max(LEAST_POINTS[unit], span));
  const start = last - length + 1;
  const points = Array.from({ length }, (_, index) => ({
    at: new Date((start + index) * step).toISOString(),
    detected: 0,
    resolved: 0,
    open: 0,
  }));

  let open = 0;
  for (const { at, detected, resolved } of hours) {
    // The detector's clock may be ahead of this one.
    const point = points[Math.min(Math.floor(at / step), last) - start];
    if (point) {
      point.detected += detected;
      point.resolved += resolved;
    } else {
      open += detected - resolved;
    }
  }
  for (const point of points) {
    open += point.detected - point.resolved;
    point.open = open;
  }
  return { unit, points };
}
