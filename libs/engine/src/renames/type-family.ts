/** The first that fits counts. Engines spell types in their own ways, so only the kind is compared. */
const FAMILIES: readonly RegExp[] = [
  /^(array|list|large_list|repeated)|\[\]$/,
  /^map/,
  /^(struct|row|record)/,
  /^(timestamp|datetime)/,
  /^date/,
  /^time/,
  /^interval|^duration/,
  /^bool|^bit$/,
  /binary|^bytes|^bytea|^blob/,
  /string|char|text|utf8|^uuid/,
  /^u?(tiny|small|medium|big|huge)?int|^(long|short|byte|serial|bigserial)|numeric|^(number|decimal|float|double|real)/,
];

const MOST_CACHED = 10_000;
const families = new Map<string, number>();

/** A place in `FAMILIES`, or -1 for a type that is missing or not known, which goes with any. */
export type Family = number;

export function areAkin(a: Family, b: Family): boolean {
  return a === b || a < 0 || b < 0;
}

export function areCompatible(a: string, b: string): boolean {
  return a === b || areAkin(familyOf(a), familyOf(b));
}

/** Whether both are known, and compatible. */
export function areOfOneKind(a: string, b: string): boolean {
  return a !== '' && (a === b || (familyOf(a) >= 0 && familyOf(a) === familyOf(b)));
}

/** Higher for a type that goes with more columns. Text and numbers are the last families. */
export function commonness(family: Family): number {
  return family < 0 ? FAMILIES.length : family;
}

/** Whether each of our types can have its own compatible one of theirs. */
export function haveRoom(ours: readonly string[], theirs: readonly string[]): boolean {
  const spare = FAMILIES.map(() => 0);
  for (const type of theirs) {
    const family = familyOf(type);
    if (family < 0) return true;
    spare[family] = (spare[family] ?? 0) + 1;
  }
  return (
    theirs.length === 0 ||
    ours.every((type) => {
      const family = familyOf(type);
      return family < 0 || (spare[family] = (spare[family] ?? 0) - 1) >= 0;
    })
  );
}

/** Whether the second type is of another kind, or has fewer decimal places. */
export function mayChangeValues(from: string, to: string): boolean {
  if (from === to) return false;
  return !areCompatible(from, to) || (placesOf(to) ?? Infinity) < (placesOf(from) ?? 0);
}

/** Null for what is no number, or does not say. */
function placesOf(type: string): number | null {
  const plain = type.trim().toLowerCase();
  if (/^(float|double|real)/.test(plain)) return Infinity;
  if (/^(u?(tiny|small|medium|big|huge)?int(eger)?\d*|long|short)$/.test(plain)) return 0;
  const size = /^(?:decimal\d*|numeric|number) ?\(\d+(?:, ?(\d+))?\)$/.exec(plain);
  return size && Number(size[1] ?? 0);
}

export function familyOf(type: string): Family {
  let family = families.get(type);
  if (family === undefined) {
    if (families.size === MOST_CACHED) families.clear();
    const plain = type.trim().toLowerCase();
    families.set(type, (family = FAMILIES.findIndex((pattern) => pattern.test(plain))));
  }
  return family;
}
