import { secretSection } from './secret-section.js';
import { httpUrl } from './url-schemas.js';
import { listOf, text } from './value-schemas.js';

const SECRET_PREFIX = 'whsec_';
const BASE64 = /^[A-Za-z0-9+/]{2,}={0,2}$/;

/**
 * The Standard Webhooks libraries read a secret as base64, with or without its prefix. Any other
 * text is what they call a raw key: its own bytes.
 */
const key = text.transform((value, context) => {
  if (!value.startsWith(SECRET_PREFIX)) {
    const isBase64 = Buffer.from(value, 'base64').toString('base64') === value;
    return isBase64 ? value : Buffer.from(value).toString('base64');
  }
  const encoded = value.slice(SECRET_PREFIX.length);
  if (!BASE64.test(encoded)) context.addIssue(`must be base64 after ${SECRET_PREFIX}`);
  return Buffer.from(encoded, 'base64').toString('base64');
});

const webhook = secretSection({ url: httpUrl, secret: key }).transform(({ url, secret }) => ({
  url,
  key: secret,
}));

export const webhooks = listOf(webhook).refine(
  (entries) => new Set(entries.map(({ url }) => url)).size === entries.length,
  {
    error: 'holds the same URL twice',
    when: ({ issues }) => issues.length === 0,
  },
);
