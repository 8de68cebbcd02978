/** An empty list takes 32 bytes, and each table has a dozen. */
export const NONE: readonly never[] = [];

/** A copy with one more item. `push` and spreading would leave room for 17 more. */
export function appended<T>(list: readonly T[], item: T): T[] {
  return list.toSpliced(list.length, 0, item);
}

export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index += 1) if (a[index] !== b[index]) return false;
  return true;
}
