import type { IncomingMessage } from 'node:http';
import type { Role } from '@twinlake/contracts';

/** Who made a request. */
export interface Caller {
  name: string;
  roles: readonly Role[];
  /** The owners for whom they may decide. Null means any, if their roles may decide at all. */
  owners: readonly string[] | null;
  via: 'loopback' | 'token' | 'session';
  /** When their credentials end, in milliseconds since 1970. */
  expiresAt?: number;
  /** What a session's requests must carry in order to change anything. */
  csrfToken?: string;
}

export const LOCAL_ADMIN: Caller = {
  name: 'local admin',
  roles: ['admin'],
  owners: null,
  via: 'loopback',
};

const callers = new WeakMap<IncomingMessage, Caller>();

export function admit(request: IncomingMessage, caller: Caller): void {
  callers.set(request, caller);
}

/** Not for a public route, which has no caller. */
export function callerOf(request: IncomingMessage): Caller {
  const caller = callers.get(request);
  if (!caller) throw new Error('The access guard has admitted nobody for this request');
  return caller;
}
