import { z } from 'zod';
import { section } from './value-schemas.js';

/** A mapping that holds secrets. An unknown key is quoted in its error, so one that may be a secret is caught first. */
export function secretSection<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<ReturnType<typeof section<Shape>>>> {
  const keys = Object.keys(shape);
  const example = keys.slice(0, 2).map((key) => `${key}: "…"`);
  return z
    .unknown()
    .refine(
      (entry) => !hasStrayText(entry, keys),
      `holds text that is not a key with a value; write it as { ${example.join(', ')} }`,
    )
    .pipe(section(shape));
}

/** `{ secret:s3cret }`, which lacks a space, and `{ "https://…": x }` both put a secret in a key. */
function hasStrayText(entry: unknown, keys: readonly string[]): boolean {
  if (typeof entry !== 'object' || entry === null) return false;
  return Object.entries(entry).some(
    ([name, value]) => !keys.includes(name) && (!value || /\W/.test(name)),
  );
}
