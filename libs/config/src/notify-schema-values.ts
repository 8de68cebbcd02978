import { LANGUAGES } from '@twinlake/contracts';
import { z } from 'zod';
import { names, section, text } from './value-schemas.js';

export function urlOf(schemes: readonly string[]): z.ZodType<string> {
  return text.transform((value, context) => {
    const parsed = URL.canParse(value) ? new URL(value) : null;
    if (!parsed?.host || !schemes.includes(parsed.protocol.slice(0, -1))) {
      const starts = schemes.map((scheme) => `${scheme}://`).join(' or ');
      context.addIssue(`must be a URL that starts with ${starts}`);
      return z.NEVER;
    }
    if (!isDecodable(parsed.username) || !isDecodable(parsed.password)) {
      context.addIssue('has a % in its user name or password; write it as %25');
    }
    return parsed.href;
  });
}

export const httpUrl = urlOf(['http', 'https']);

/** An address of this server, to which paths are appended. */
export const siteUrl = httpUrl.transform((value, context) => {
  const { origin, pathname, href } = new URL(value);
  if (href !== origin + pathname) context.addIssue('must have no user, password, ? or #');
  return href.replace(/\/+$/, '');
});

export const language = text.toLowerCase().transform((value, context) => {
  const known = LANGUAGES.find((name) => name.toLowerCase() === value.replace('_', '-'));
  if (!known) context.addIssue(`must be one of ${LANGUAGES.join(', ')}`);
  return known ?? z.NEVER;
});

export const slackUsers = names
  .pipe(z.array(z.string().regex(/^[UW][A-Z\d]+$/, "must be a user's id, such as U0123ABCD")))
  .default([]);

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

function isDecodable(part: string): boolean {
  try {
    decodeURIComponent(part);
    return true;
  } catch {
    return false;
  }
}
