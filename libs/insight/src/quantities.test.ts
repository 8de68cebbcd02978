import { expect, it } from 'vitest';
import { formatBytes } from './quantities.js';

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
