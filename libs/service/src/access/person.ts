import { ROLES, type OidcSettings } from '@twinlake/contracts';
import type { Caller } from './caller.js';

/** What the provider said of someone. Their roles follow from the configuration, at each request. */
export interface Person {
  name: string;
  /** Null unless the provider has verified it: at many, people can type in any address. */
  email: string | null;
  groups: string[];
}

export type Claims = Readonly<Record<string, unknown>>;

export function personOf(claims: Claims, { groupsClaim }: OidcSettings): Person {
  const [email = null] = claims['email_verified'] === true ? texts(claims['email']) : [];
  const [name = 'unnamed'] = texts([email, claims['preferred_username'], claims['sub']]);
  return { name, email, groups: texts(claimAt(claims, groupsClaim)) };
}

/** A name with dots is first tried whole, since some providers name their claims by URL. */
export function claimAt(claims: Claims, path: string): unknown {
  if (Object.hasOwn(claims, path)) return claims[path];
  return path.split('.').reduce<unknown>((value, key) => (value as Claims | null)?.[key], claims);
}

export function standingOf(
  { name, email, groups }: Person,
  settings: OidcSettings,
): Omit<Caller, 'via'> {
  const isIn = (group: string): boolean => group === '*' || groups.includes(group);
  const roles = ROLES.filter((role) => settings.roles[role].some(isIn));
  const mapped = Object.entries(settings.owners).flatMap(([group, owners]) =>
    isIn(group) ? owners : [],
  );
  // An owner in the lake is often a prefix and a group, which must not pass for a user of that name.
  const teams = groups.flatMap((group) => [`team:${group}`, `group:${group}`]);
  const owners = [...new Set([...texts(email), ...teams, ...mapped])];
  return { name, roles, owners: roles.includes('admin') ? null : owners };
}

function texts(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === 'string' && item !== '');
}
