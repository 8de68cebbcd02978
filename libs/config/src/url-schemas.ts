import { z } from 'zod';
import { text } from './value-schemas.js';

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
  return withoutLastSlashes(href);
});

/** The address of a service, whose credentials have keys of their own. */
export const address = text.refine((value) => {
  const url = URL.canParse(value) ? new URL(value) : null;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}, 'must be a URL that starts with http:// or https://, without a user or password');

/** The look behind keeps the search from starting anew at each slash of a run. */
export function withoutLastSlashes(url: string): string {
  return url.replace(/(?<!\/)\/+$/, '');
}

function isDecodable(part: string): boolean {
  try {
    decodeURIComponent(part);
    return true;
  } catch {
    return false;
  }
}
