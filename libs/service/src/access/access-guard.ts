import { HttpStatus, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { hasCredentials, type AuthSettings } from '@twinlake/contracts';
import type { Request } from 'express';
import { logFault } from '../log.js';
import { Refusal } from '../refusal.js';
import { PERMISSION } from '../route.js';
import { admit, LOCAL_ADMIN, type Caller } from './caller.js';
import type { IdentityProvider } from './identity-provider.js';
import { foreignHeader } from './loopback.js';
import { permissionsOf, type Permission } from './permission.js';
import { standingOf } from './person.js';
import { isSameSecret } from './secrets.js';
import type { Sessions } from './sessions.js';
import { bearerOf, holderOf } from './tokens.js';

const CSRF_HEADER = 'Twinlake-CSRF-Token';

/** Runs before every handler, and so before any body is read. What it is not told to allow, it denies. */
export class AccessGuard implements CanActivate {
  constructor(
    private readonly settings: AuthSettings,
    private readonly sessions: Sessions,
    private readonly provider: IdentityProvider | null,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const permission = Reflect.getMetadata(PERMISSION, context.getHandler()) as
      Permission | undefined;
    if (!permission) throw new Refusal(HttpStatus.FORBIDDEN, 'This route declares no permission');
    const request = context.switchToHttp().getRequest<Request>();
    if (!hasCredentials(this.settings)) {
      admit(request, requireLocal(request));
    } else if (permission !== 'public') {
      const caller = await this.identify(request);
      if (!permissionsOf(caller.roles).includes(permission)) {
        const holder = caller.via === 'token' ? 'This token' : 'Your role';
        throw new Refusal(HttpStatus.FORBIDDEN, `${holder} lacks the ${permission} permission`);
      }
      requireCsrfToken(request, caller);
      admit(request, caller);
    }
    return true;
  }

  /** A request with a bearer token is judged by that alone, whatever cookie it has. */
  private async identify(request: Request): Promise<Caller> {
    const token = bearerOf(request.headers);
    const caller =
      token === undefined
        ? await this.sessions.callerOf(request).catch(outage('The database'))
        : (holderOf(this.settings.tokens, token) ?? (await this.issuedTo(token)));
    if (caller) return caller;
    const ways = [this.provider && 'oidc', this.settings.tokens.length > 0 && 'token'];
    throw new Refusal(HttpStatus.UNAUTHORIZED, 'Send a valid token: Authorization: Bearer TOKEN', {
      'WWW-Authenticate': 'Bearer',
      'Twinlake-Sign-In': ways.filter(Boolean).join(', '),
    });
  }

  private async issuedTo(token: string): Promise<Caller | null> {
    const issued = await this.provider?.bearer(token).catch(outage('The identity provider'));
    if (!issued || !this.provider) return null;
    const { person, expiresAt } = issued;
    return { ...standingOf(person, this.provider.settings), via: 'token', expiresAt };
  }
}

/** Credentials that could not be checked are not wrong, so the caller should come back with them. */
function outage(subject: string): (fault: unknown) => never {
  return (fault) => {
    logFault(`${subject} failed while a caller was identified`, fault);
    throw Refusal.unavailable(`${subject} could not be reached`);
  };
}

/** A browser sends its cookie for any page that asks. Only the console's own page knows the token. */
function requireCsrfToken(request: Request, { csrfToken }: Caller): void {
  if (csrfToken === undefined || ['GET', 'HEAD'].includes(request.method)) return;
  if (isSameSecret(request.get(CSRF_HEADER) ?? '', csrfToken)) return;
  throw new Refusal(
    HttpStatus.FORBIDDEN,
    `The ${CSRF_HEADER} header is not this session's. Reload the page`,
  );
}

function requireLocal({ headers }: Request): Caller {
  const header = foreignHeader(headers);
  if (header === null) return LOCAL_ADMIN;
  throw new Refusal(
    HttpStatus.FORBIDDEN,
    `The ${header} header names another site. Without auth.tokens or auth.oidc, only local callers are served`,
  );
}
