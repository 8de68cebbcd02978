import { HttpStatus, Inject, Injectable } from '@nestjs/common';
import type { Settings } from '@twinlake/contracts';
import type { SignInFailure } from '@twinlake/contracts/console';
import {
  Cookie,
  IdentityProvider,
  logFault,
  permissionsOf,
  Refusal,
  Sessions,
  standingOf,
} from '@twinlake/service';
import type { Response } from 'express';
import { API_SETTINGS } from '../api-settings.js';

const ATTEMPT_MILLIS = 15 * 60_000;

/** A browser's trip to the identity provider and back. Each step gives the address to go to next. */
@Injectable()
export class Login {
  private readonly attempt: Cookie;

  constructor(
    @Inject(API_SETTINGS) settings: Settings,
    @Inject(IdentityProvider) private readonly configured: IdentityProvider | null,
    @Inject(Sessions) private readonly sessions: Sessions,
  ) {
    this.attempt = new Cookie('twinlake-login', settings.auth.url);
  }

  async begin(choose: boolean, response: Response): Promise<string> {
    const provider = this.provider();
    try {
      const { url, attempt } = await provider.begin(choose);
      const { state, nonce, verifier } = attempt;
      this.attempt.write(response, [state, nonce, verifier].join('.'), ATTEMPT_MILLIS);
      return url;
    } catch (fault) {
      logFault('The identity provider could not be reached', fault);
      return failed('unreachable');
    }
  }

  async finish(response: Response): Promise<string> {
    const provider = this.provider();
    const [state, nonce, verifier] = this.attempt.read(response.req)?.split('.') ?? [];
    const { search, searchParams } = new URL(response.req.originalUrl, 'http://localhost');
    // An answer to another browser's attempt must neither sign this one in nor end its own attempt.
    if (!state || !nonce || !verifier || searchParams.get('state') !== state) {
      return failed('expired');
    }
    this.attempt.clear(response);
    try {
      const person = await provider.finish(search, { state, nonce, verifier });
      if (!person) return failed('declined');
      const { roles } = standingOf(person, provider.settings);
      if (!permissionsOf(roles).includes('read')) return failed('no-role');
      await this.sessions.beginForPerson(person, response);
      return '../';
    } catch (fault) {
      logFault('A login failed', fault);
      return failed('failed');
    }
  }

  private provider(): IdentityProvider {
    if (this.configured) return this.configured;
    throw new Refusal(HttpStatus.NOT_FOUND, 'auth.oidc is not configured');
  }
}

function failed(cause: SignInFailure): string {
  return `../#/?sign-in=${cause}`;
}
