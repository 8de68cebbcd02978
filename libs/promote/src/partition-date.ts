import { z } from 'zod';

const YEAR = String.raw`((?:19|20)\d\d)`;
const KEY = String.raw`[a-z_]+=`;

/** Over a path that starts with a slash. */
const SPELLINGS = [
  // dt=2026-01-02, orders_2026_01_02.json, 2026-01-02T10:00
  String.raw`(?<![a-z\d])${YEAR}[-_.](\d\d?)[-_.](\d\d?)(?!\d)`,
  // 2026/01/02, year=2026/month=1/day=2
  String.raw`/(?:${KEY})?${YEAR}/(?:${KEY})?(\d\d?)/(?:${KEY})?(\d\d?)(?=/|\.[a-z])`,
  // dt=20260102, orders-20260102.json, 20260102T1000
  String.raw`(?<![a-z\d])${YEAR}(\d\d)(\d\d)(?=t\d|[^a-z\d]|$)`,
].map((pattern) => new RegExp(pattern, 'gi'));

/** The first date in a path, as YYYY-MM-DD. Only the year can lead: `01-02-2026` could be either of two days. */
export function dateIn(path: string): string | null {
  const found = SPELLINGS.flatMap((spelling) => [...`/${path}`.matchAll(spelling)]);
  for (const [, year = '', month = '', day = ''] of found.sort((a, b) => a.index - b.index)) {
    const text = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    if (z.regexes.date.test(text)) return text;
  }
  return null;
}
