import type { Dice } from '../dice.js';

export const ODD_KEYS = ['__proto__', 'constructor', 'toString', 'valueOf', 'length', '', '0'];

export const ODD_NUMBERS = [
  ...['0', '-0', '-1', '1', '2', '3', '0.5', '65536', '2147483647', '-2147483649', '4294967296'],
  ...['99999999999', '8640000000000001', '9007199254740991', '9223372036854775807', '1e21'],
  ...['-9223372036854775808', '1e308', '1e999', '-1e999', '1e-999', '9'.repeat(400)],
];

const ODD_TEXTS = [
  ...ODD_KEYS,
  ...[' ', '\0', '\n', '\ud800', '\udfff', '\ufeff', '\u{10ffff}', 'İ', '%', '%zz', '\\', '*'],
  ...['.', '..', '/', '/../', ':', '://', ',', '"', "'", '`', '(', ')', '<', '>', '[', '{', '@'],
  ...['NaN', 'null', 's3://b', 'file:', 'constructor://a', '+275760-09-13', '0000-00-00T00:00Z'],
];

const TOKEN = /\w+|\s+|[^]/g;

/** For names, paths, type strings and SQL. */
export function mutateText(text: string, dice: Dice): string {
  if (dice.oneIn(8)) return dice.pick(dice.oneIn(3) ? ODD_NUMBERS : ODD_TEXTS);
  const tokens = text.match(TOKEN) ?? [''];
  const start = dice.below(tokens.length);
  const end = start + dice.pick([1, 1, 2, 3, 6]);
  const [before, part, after] = [[0, start], [start, end], [end]].map((range) =>
    tokens.slice(...range).join(''),
  ) as [string, string, string];
  const elsewhere = dice.below(tokens.length);
  const odd = dice.pick(ODD_TEXTS);
  const put = dice.pick([
    () => '',
    () => odd,
    () => part + odd,
    () => part + odd.repeat(dice.repeats(odd.length)),
    () => dice.pick(ODD_NUMBERS),
    () => part.toUpperCase(),
    () => part.repeat(dice.repeats(part.length)),
    () => tokens.slice(elsewhere, elsewhere + end - start).join(''),
  ])();
  return before + put + after;
}

const BRACKETED = /\w*[(<]|[)>]/g;

/** Puts a bracketed part, such as `array<…>` or a subquery, inside itself or in another's place. */
export function mutateBrackets(text: string, dice: Dice): string {
  const open: { start: number; inner: number }[] = [];
  const parts: { start: number; inner: number; end: number }[] = [];
  for (const { 0: mark, index } of text.matchAll(BRACKETED)) {
    if (/[(<]$/.test(mark)) open.push({ start: index, inner: index + mark.length });
    else if (open.length > 0) parts.push({ ...open.pop()!, end: index + 1 });
  }
  if (parts.length === 0) return mutateText(text, dice);
  const [part, other] = [dice.pick(parts), dice.pick(parts)];
  if (dice.oneIn(2)) {
    return text.slice(0, part.start) + text.slice(other.start, other.end) + text.slice(part.end);
  }
  const isInside = other.start > part.start && other.end < part.end;
  return nested(text, part, isInside ? other : { start: part.inner, end: part.end - 1 }, dice);
}

export interface Span {
  start: number;
  end: number;
}

/** Repeats what `outer` has around `inner`, which nests a grammar's own forms to any depth. */
export function nested(text: string, outer: Span, inner: Span, dice: Dice): string {
  const [opening, closing] = [
    text.slice(outer.start, inner.start),
    text.slice(inner.end, outer.end),
  ];
  const times = dice.repeats(opening.length + closing.length);
  const middle = numbered(opening, times, '') + text.slice(inner.start, inner.end);
  return text.slice(0, outer.start) + middle + closing.repeat(times) + text.slice(outer.end);
}

/** Each copy has its own names and ids, or readers would stop at the second one. */
export function numbered(text: string, times: number, separator: string): string {
  const copyOf = (_: unknown, at: number) =>
    text
      .replace(/("(?:name|path)": ?"[^"\\]*)"/g, `$1${at}"`)
      .replace(/("(?:\w+-)?id": ?)(\d{1,3})\b/g, `$1${at + 1}$2`);
  return Array.from({ length: times }, copyOf).join(separator);
}
