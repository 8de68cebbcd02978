// Schemas for YAML's scalars, which all arrive as text. Each message completes "<key> …".
import { posix } from 'node:path';
import { z } from 'zod';

const DECIMAL = /^\+?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DURATION = /^(\d+(?:\.\d+)?) *(ms|s|m|h|d|w|(?:sec|second|min|minute|hour|day|week)s?)$/;
const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

export const text = z
  .string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be one value') })
  .trim()
  .min(1, 'is empty')
  .refine((value) => !/^[“”‘’]/.test(value), 'has curly quotes; use straight ones');

export const onOrOff = z.preprocess(
  (value) => (typeof value === 'string' ? value.trim() : value),
  z.stringbool({ error: 'must be true or false' }),
);

export const count = text
  .regex(/^0*[1-9]\d{0,8}$/, 'must be a whole number from 1')
  .transform(Number);

export const headerText = text.regex(
  /^[!-~]*$/,
  'must be printable ASCII without spaces, to fit in a header',
);

export const folder = text.refine(
  (path) => path.startsWith('/') && posix.resolve(path) !== '/',
  'must be an absolute local path, and not the root',
);

/** A mapping with fixed keys. */
export function section<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape).join(', ');
  return z.strictObject(shape, {
    error: ({ code }) =>
      code === 'unrecognized_keys' ? `the keys here are ${keys}` : `must be a mapping of ${keys}`,
  });
}

/** A list, for which a single item may stand. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => (value === undefined ? [] : [value].flat()), z.array(item));
}

/** Names or globs. `a, b` without brackets would be one name, and would silently match nothing. */
export const names = z
  .unknown()
  .refine(
    (value) => typeof value !== 'string' || !value.replace(/\{[^{}]*\}/g, '').includes(','),
    'holds a comma; write a list in brackets, as [a, b]',
  )
  .pipe(listOf(text));

/** One of the words, in any letter case. */
export function oneOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return text.toLowerCase().pipe(z.enum(words, `must be one of ${words.join(', ')}`));
}

/** A rule's number. `false` turns the rule off, and `true` keeps its usual number. */
export function threshold(
  usual: number | false,
  range: z.ZodType<number>,
  expected: string,
): z.ZodDefault<z.ZodType<number | false>> {
  return text
    .transform((value, context) => {
      const isNumber = DECIMAL.test(value);
      if (isNumber && range.safeParse(Number(value)).success) return Number(value);
      const isOn = isNumber ? undefined : onOrOff.safeParse(value).data;
      if (isOn !== undefined) return isOn && usual;
      context.addIssue(`must be ${expected}, or false`);
      return z.NEVER;
    })
    .default(usual);
}

/** NaN unless it is a duration whose unit fits `units`. */
function millisOf(value: string, units = /./): number {
  const [, amount, unit = ''] = DURATION.exec(value) ?? [];
  if (!units.test(unit)) return NaN;
  return Number(amount) * (unit === 'ms' ? 1 : 1000 * (SECONDS_IN[unit.charAt(0)] ?? NaN));
}

/** A duration such as `90d`, in days. `3m` is refused, since it might mean months. */
export const days = text.toLowerCase().transform((value, context) => {
  const length = millisOf(value, /^[hdw]/) / 86_400_000;
  if (length > 0 && Number.isFinite(length)) return length;
  context.addIssue('must be a duration above zero with its unit, such as 36h, 90d or 2w');
  return z.NEVER;
});

/** A duration such as `30s`, in milliseconds. */
export const millis = text.toLowerCase().transform((value, context) => {
  const length = value === '0' ? 0 : Math.round(millisOf(value));
  if (Number.isSafeInteger(length)) return length;
  context.addIssue('must be a duration with its unit, such as 0s, 30s, 10m or 2h');
  return z.NEVER;
});
