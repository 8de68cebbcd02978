const LONGEST_NAME = 120;

/** Quoted, so that a top-level "a.b" does not read like the nested "a"."b". */
export function columnName(path: readonly string[]): string {
  const name = path.map((part) => JSON.stringify(part)).join('.');
  return name.length > LONGEST_NAME
    ? `${name.slice(0, LONGEST_NAME).replace(/[\ud800-\udbff]$/, '')}…`
    : name;
}

export const number = (count: number): string => count.toLocaleString('en-US');

export const counted = (count: number, noun: string): string =>
  `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Names the first of several like findings. */
export const andOthers = (first: string, count: number): string =>
  count > 1 ? `${first} (and ${number(count - 1)} more)` : first;
