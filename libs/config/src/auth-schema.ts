import { ROLES, type AuthSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { secretSection } from './secret-section.js';
import { httpUrl, siteUrl } from './url-schemas.js';
import { headerText, listOf, millis, names, oneOf, section, text } from './value-schemas.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const SESSION_MILLIS = { least: 1000, most: 30 * 86_400_000 };

const tokens = listOf(
  section({
    token: headerText,
    role: oneOf(ROLES),
    name: text.optional(),
    owners: names.refine((list) => list.length > 0, 'is an empty list').optional(),
  })
    .refine(
      ({ role, owners }) => role === 'owner' || !owners,
      'has owners, which only the role owner takes',
    )
    .refine(
      (entry) => !('owners' in entry) || entry.owners !== undefined,
      'has an empty owners; leave the key out to let the token decide on any finding',
    ),
).refine(
  (entries) => new Set(entries.map(({ token }) => token)).size === entries.length,
  'holds the same token twice',
);

const issuer = httpUrl
  .refine((url) => {
    const { protocol, hostname } = new URL(url);
    return protocol === 'https:' || LOOPBACK.test(hostname);
  }, 'must start with https://, unless it is on this machine')
  .refine(
    (url) => !url.includes('/.well-known/'),
    'must be the issuer itself, without /.well-known/…',
  );

const groups = names.default([]);

const oidc = secretSection({
  issuer,
  clientId: text,
  clientSecret: text.nullable().default(null),
  scopes: names
    .transform((list) => [...new Set(['openid', ...list.flatMap((scope) => scope.split(/\s+/))])])
    .prefault(['profile', 'email']),
  groupsClaim: text.default('groups'),
  roles: section({ admin: groups, owner: groups, viewer: groups, ingest: groups })
    .refine(
      (roles) => Object.values(roles).some((list) => list.length > 0),
      'gives no group a role, so nobody could sign in',
    )
    .prefault({}),
  owners: z.record(z.string(), names, 'must map each group to its owners').default({}),
  audience: text.nullable().default(null),
}).refine(
  ({ audience, clientId }) => audience !== clientId,
  'has its clientId as the audience, which would make every ID token a bearer token',
);

export const authSchema = section({
  tokens: tokens.default([]),
  oidc: oidc.optional(),
  url: siteUrl.optional(),
  session: millis
    .refine(
      (length) => length >= SESSION_MILLIS.least && length <= SESSION_MILLIS.most,
      'must be from 1s to 30d',
    )
    .optional(),
})
  .refine(({ oidc, url }) => !oidc || url !== undefined, {
    path: ['url'],
    error: 'is missing; the provider sends people back to this address of the console',
  })
  .transform(({ session, ...rest }): AuthSettings => ({
    ...rest,
    ...(session && { sessionMillis: session }),
  }))
  .prefault({});
