import { gunzipSync, gzipSync } from 'node:zlib';
import type { Dice } from '../dice.js';
import { mutateBrackets, mutateText, nested, numbered, ODD_KEYS, ODD_NUMBERS } from './text.js';
import type { Span } from './text.js';

/** Where a value stands. Working on text keeps long numbers, repeated keys and any depth. */
interface Value extends Span {
  key?: Span;
  parent?: Value;
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[[\]{}]|[\w.+-]+/g;

/** `Number`, `String` and a template all throw on it. */
const UNCONVERTIBLE = '{"toString":1,"valueOf":1}';

const ODD_VALUES = [
  ...['null', 'true', 'false', '""', '"text"', '0', '-1', '[]', '{}', '[null]', '[[]]', '[{}]'],
  ...['{"__proto__":{"length":1e9}}', '{"length":1e9}'],
  ...['{"__proto__":1}', '{"isLosslessNumber":true}'],
];

/** Changes one value of some JSON or JSON Lines, or of the JSON within one of its strings. */
export function mutateJson(text: string, dice: Dice): string {
  const values = valuesIn(text);
  if (values.length === 0) return mutateText(text, dice);
  const textOf = ({ start, end }: Span) => text.slice(start, end);
  const put = ({ start, end }: Span, part: string) => text.slice(0, start) + part + text.slice(end);

  const carriers = values.filter((each) => /^"([{[]|H4sI)/.test(text.substr(each.start, 5)));
  const isCarried = carriers.length > 0 && dice.oneIn(2);
  const value = dice.pick(isCarried ? carriers : values);
  const written = textOf(value);
  if (written.startsWith('"') && (isCarried || dice.oneIn(2))) {
    return put(value, JSON.stringify(mutateString(written, dice)));
  }
  if (/^-?\d/.test(written) && dice.oneIn(2)) return put(value, dice.pick(ODD_NUMBERS));

  const member = { start: value.key?.start ?? value.start, end: value.end };
  const keyOf = ({ key }: Value) => key && textOf(key);
  const namesakes = values.filter((other) => keyOf(other) === keyOf(value));
  return dice.pick([
    () => put(value, dice.pick(ODD_VALUES)),
    () => put(value, dice.pick(ODD_VALUES)),
    () => put(value, UNCONVERTIBLE),
    () => put(value, textOf(dice.pick(values))),
    // One name or id in another's place makes references that dangle, repeat or go in a circle.
    () => put(value, textOf(dice.pick(namesakes))),
    () => put(value, textOf(dice.pick(namesakes))),
    () => without(text, member),
    () => put(value.key ?? value, JSON.stringify(dice.pick(ODD_KEYS))),
    () => put(member, repeated(textOf(member), value, dice)),
    () => nested(text, namesakeAbove(value, keyOf) ?? value.parent ?? value, value, dice),
    () => put(value, nested(`[${written}]`, spanOf(0, written, 2), spanOf(1, written, 0), dice)),
  ])();
}

function spanOf(start: number, text: string, more: number): Span {
  return { start, end: start + text.length + more };
}

function mutateString(written: string, dice: Dice): string {
  try {
    const text = JSON.parse(written) as string;
    if (/^[{[]/.test(text)) return mutateJson(text, dice);
    if (!text.startsWith('H4sI')) return dice.pick([mutateText, mutateBrackets])(text, dice);
    const unpacked = gunzipSync(Buffer.from(text, 'base64')).toString();
    return gzipSync(mutateJson(unpacked, dice)).toString('base64');
  } catch {
    // An earlier mutation has broken it.
    return mutateText(written, dice);
  }
}

function namesakeAbove(value: Value, keyOf: (value: Value) => unknown): Value | undefined {
  let above = value.parent;
  while (above && keyOf(above) !== keyOf(value)) above = above.parent;
  return above;
}

function repeated(member: string, { key, parent }: Value, dice: Dice): string {
  const times = dice.repeats(member.length);
  if (!key) return numbered(member, times, parent ? ',' : '\n');
  return Array.from({ length: times }, (_, at) => `"${at || ''}${member.slice(1)}`).join(',');
}

function without(text: string, { start, end }: Span): string {
  const [before, after] = [text.slice(0, start).trimEnd(), text.slice(end).trimStart()];
  if (after.startsWith(',')) return before + after.slice(1);
  return before.endsWith(',') ? before.slice(0, -1) + after : text.slice(0, start) + after;
}

function valuesIn(text: string): Value[] {
  const values: Value[] = [];
  let parent: Value | undefined;
  let key: Span | undefined;
  for (const { 0: token, 1: colon, index: start } of text.matchAll(TOKEN)) {
    const end = start + token.length;
    if (colon) {
      key = { start, end: end - colon.length };
    } else if (token === ']' || token === '}') {
      if (parent) parent.end = end;
      parent = parent?.parent;
    } else {
      values.push({ start, end, key, parent });
      key = undefined;
      if (token === '[' || token === '{') parent = values.at(-1);
    }
  }
  return values;
}
