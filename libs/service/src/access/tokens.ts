import type { IncomingHttpHeaders } from 'node:http';
import type { TokenSettings } from '@twinlake/contracts';
import type { Caller } from './caller.js';
import { isSameSecret } from './secrets.js';

export function bearerOf({ authorization = '' }: IncomingHttpHeaders): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(authorization)?.[1];
}

/** The holder of the configured token that, after `transform`, equals `given`. All are compared. */
export function holderOf(
  tokens: readonly TokenSettings[],
  given: string,
  transform = (token: string): string => token,
): Caller | null {
  const index = tokens.map(({ token }) => isSameSecret(transform(token), given)).indexOf(true);
  const entry = tokens[index];
  if (!entry) return null;
  const { role, name = `${role} token ${index + 1}`, owners = null } = entry;
  return { name, roles: [role], owners, via: 'token' };
}
