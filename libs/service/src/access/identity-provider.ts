import type { OidcSettings } from '@twinlake/contracts';
import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import * as openid from 'openid-client';
import { claimAt, personOf, type Person } from './person.js';

export const CALLBACK_PATH = '/auth/callback';

const TIMEOUT_SECONDS = 10;
/** Callers with no credentials can cause a discovery, so one that failed is not repeated at once. */
const RETRY_MILLIS = 2000;

/** What the browser keeps while it is at the provider, and what ties the answer to that browser. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** The OpenID provider. It is first contacted when it is needed, so the server starts without it. */
export class IdentityProvider {
  private discovery: Promise<openid.Configuration> | null = null;
  private keys: JWTVerifyGetKey | null = null;

  constructor(
    readonly settings: OidcSettings,
    private readonly callback: string,
  ) {}

  /** The code flow with PKCE. `choose` asks the provider to let the person pick another account. */
  async begin(choose: boolean): Promise<{ url: string; attempt: Attempt }> {
    const attempt = {
      state: openid.randomState(),
      nonce: openid.randomNonce(),
      verifier: openid.randomPKCECodeVerifier(),
    };
    const url = openid.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: this.callback,
      scope: this.settings.scopes.join(' '),
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
      ...(choose && { prompt: 'login' }),
    });
    return { url: url.href, attempt };
  }

  /** `search` is the callback's query. Null means that the provider, or the person, declined. */
  async finish(search: string, { state, nonce, verifier }: Attempt): Promise<Person | null> {
    const provider = await this.discover();
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await openid
      .authorizationCodeGrant(provider, new URL(this.callback + search), checks)
      .catch((fault: unknown) => {
        if (!(fault instanceof openid.AuthorizationResponseError)) throw explained(fault);
        if (fault.error !== 'access_denied') throw explained(fault);
        return null;
      });
    const claims = tokens?.claims();
    if (!tokens || !claims) return null;

    // Some providers keep the ID token small, and give the rest only when they are asked.
    const isWhole = claimAt(claims, this.settings.groupsClaim) !== undefined && 'email' in claims;
    const rest =
      isWhole || !provider.serverMetadata().userinfo_endpoint
        ? {}
        : await openid.fetchUserInfo(provider, tokens.access_token, claims.sub);
    return personOf({ ...rest, ...claims }, this.settings);
  }

  /** Null unless it is a valid access token for the audience. Rejects if the provider is away. */
  async bearer(token: string): Promise<{ person: Person; expiresAt: number } | null> {
    const { audience } = this.settings;
    if (audience === null || token.split('.').length !== 3) return null;
    const { issuer, jwks_uri: address = '' } = (await this.discover()).serverMetadata();
    this.keys ??= createRemoteJWKSet(new URL(address));
    try {
      const options = { issuer, audience, requiredClaims: ['exp'] };
      const { payload } = await jwtVerify(token, this.keys, options);
      return { person: personOf(payload, this.settings), expiresAt: (payload.exp ?? 0) * 1000 };
    } catch (fault) {
      // jose gives its general code when the keys' address answers with an error.
      const isAway = ['ERR_JOSE_GENERIC', errors.JWKSTimeout.code];
      if (fault instanceof errors.JOSEError && !isAway.includes(fault.code)) return null;
      throw fault;
    }
  }

  private discover(): Promise<openid.Configuration> {
    const { issuer, clientId, clientSecret } = this.settings;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the configuration allows http on loopback alone
    const execute = issuer.startsWith('http:') ? [openid.allowInsecureRequests] : [];
    const login = clientSecret === null ? openid.None() : secretLogin(clientSecret);
    this.discovery ??= openid
      .discovery(new URL(issuer), clientId, undefined, login, { execute, timeout: TIMEOUT_SECONDS })
      .catch((fault: unknown) => {
        setTimeout(() => (this.discovery = null), RETRY_MILLIS).unref();
        throw fault;
      });
    return this.discovery;
  }
}

/** HTTP Basic is the standard's default. The form is for a provider that does not offer it. */
function secretLogin(secret: string): openid.ClientAuth {
  return (server, ...request) => {
    const offered = server.token_endpoint_auth_methods_supported;
    const isBasic = offered?.includes('client_secret_basic') ?? true;
    (isBasic ? openid.ClientSecretBasic : openid.ClientSecretPost)(secret)(server, ...request);
  };
}

/** The library's messages leave out the provider's error code, which is what an operator needs. */
function explained(fault: unknown): unknown {
  if (fault instanceof openid.WWWAuthenticateChallengeError) {
    return new Error('The provider refused auth.oidc.clientId or clientSecret');
  }
  const hasCode =
    fault instanceof openid.AuthorizationResponseError || fault instanceof openid.ResponseBodyError;
  return hasCode ? new Error(`The provider answered ${fault.error}`) : fault;
}
