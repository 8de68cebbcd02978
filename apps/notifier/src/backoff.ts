const JITTER = 0.2;

/** The wait after this many failures: it doubles up to the cap, and is then up to a fifth longer. */
export function backoff(failures: number, firstMillis: number, capMillis: number): number {
  const wait = Math.min(firstMillis * 2 ** (failures - 1), capMillis);
  return Math.ceil(wait * (1 + JITTER * Math.random()));
}

/** The wait that a Retry-After header asks for, in seconds or as a date. Zero if it asks none. */
export function retryAfterMillis(header: string | undefined, nowMillis: number): number {
  if (header === undefined) return 0;
  if (/^\d+(\.\d+)?$/.test(header)) return Math.ceil(Number(header) * 1000);
  const wait = Date.parse(header) - nowMillis;
  return wait > 0 ? wait : 0;
}
