import { expect, it } from 'vitest';
import { formatBytes, formatPercent } from './quantities.js';

it.each([
  [0, '0 B'],
  [999, '999 B'],
  [1500, '1.5 kB'],
  [999_900, '1.0 MB'],
  [48_200_000_000, '48 GB'],
  [2e18, '2000 PB'],
])('writes %d bytes as %s', (bytes, text) => {
  expect(formatBytes(bytes)).toBe(text);
});

it.each([
  [29, 50, '58%'],
  [999, 1000, '99%'],
  [3, 3, '100%'],
])('writes %d of %d as %s', (part, whole, text) => {
  expect(formatPercent(part, whole)).toBe(text);
});
