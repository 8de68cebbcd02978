import { randomBytes } from 'node:crypto';
import { DEFAULT_SESSION_MILLIS, type AuthSettings } from '@twinlake/contracts';
import type { SessionRepository } from '@twinlake/store';
import type { Request, Response } from 'express';
import type { Caller } from './caller.js';
import { Cookie } from './cookies.js';
import { standingOf, type Person } from './person.js';
import { derive, digestOf } from './secrets.js';
import { holderOf } from './tokens.js';

/** A token is kept as a value that only its cookie leads back from. */
type Holder = { person: Person; issuer: string } | { token: string };

/** The console's sessions. They are in the database, so every replica knows them and can end them. */
export class Sessions {
  private readonly cookie: Cookie;

  /** A process without a database has no repository, and knows no session. */
  constructor(
    private readonly settings: AuthSettings,
    private readonly repository: SessionRepository | null,
  ) {
    this.cookie = new Cookie('twinlake-session', settings.url);
  }

  beginForPerson(person: Person, response: Response): Promise<void> {
    return this.begin(() => ({ person, issuer: this.settings.oidc?.issuer ?? '' }), response);
  }

  beginForToken(token: string, response: Response): Promise<void> {
    return this.begin((secret) => ({ token: derive(secret, `token ${token}`) }), response);
  }

  /** A session lasts only while the configuration still has its token or its provider. */
  async callerOf(request: Request): Promise<Caller | null> {
    const secret = this.cookie.read(request);
    const stored = secret && (await this.repository?.find(digestOf(secret)));
    if (!stored) return null;
    const standing = this.standingOf(JSON.parse(stored.body) as Holder, secret);
    const csrfToken = derive(secret, 'csrf');
    return standing && { ...standing, via: 'session', expiresAt: stored.expiresAt, csrfToken };
  }

  async end(response: Response): Promise<void> {
    await this.forget(response.req);
    this.cookie.clear(response);
  }

  private standingOf(holder: Holder, secret: string): Omit<Caller, 'via'> | null {
    const { tokens, oidc } = this.settings;
    if ('token' in holder) {
      return holderOf(tokens, holder.token, (token) => derive(secret, `token ${token}`));
    }
    return oidc?.issuer === holder.issuer ? standingOf(holder.person, oidc) : null;
  }

  private async begin(holder: (secret: string) => Holder, response: Response): Promise<void> {
    const { sessionMillis = DEFAULT_SESSION_MILLIS } = this.settings;
    const secret = randomBytes(32).toString('base64url');
    await this.forget(response.req);
    await this.repository?.add({
      id: digestOf(secret),
      body: JSON.stringify(holder(secret)),
      expiresAt: Date.now() + sessionMillis,
    });
    this.cookie.write(response, secret, sessionMillis);
  }

  private async forget(request: Request): Promise<void> {
    const secret = this.cookie.read(request);
    if (secret) await this.repository?.remove(digestOf(secret));
  }
}
