import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { onTestFinished } from 'vitest';
import { freePort, LOOPBACK } from '../infra/free-port.js';

const AUDIENCE = 'urn:twinlake:api';
const LOGIN_PAGE = `<!doctype html><title>Provider</title><form>
  <label>Account <input name="account"></label>
  <button>Continue</button> <button name="decline" value="yes">Decline</button></form>`;

/**
 * A real OpenID provider on loopback. `groups` has each account's groups; a name that ends in `-job`
 * is a machine's client. The login page is ours, since the provider's own loads a font from the web.
 */
export async function startIdentityProvider(site: string, groups: Record<string, string[]>) {
  const port = await freePort();
  const issuer = `http://${LOOPBACK}:${port}`;
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
  const machines = Object.keys(groups).filter((name) => name.endsWith('-job'));
  const provider = new Provider(issuer, {
    clients: [
      { client_id: 'twinlake', client_secret: 'secret', redirect_uris: [`${site}/auth/callback`] },
      ...machines.map((name) => ({
        client_id: name,
        client_secret: 'secret',
        grant_types: ['client_credentials'],
        redirect_uris: [],
        response_types: [],
      })),
    ],
    jwks: { keys: [key.export({ format: 'jwk' })] },
    cookies: { keys: ['test'] },
    ttl: {
      AccessToken: 600,
      ClientCredentials: 600,
      Grant: 600,
      IdToken: 600,
      Interaction: 600,
      Session: 600,
    },
    claims: { profile: ['groups'], email: ['email', 'email_verified'] },
    findAccount: (_context, accountId) => ({
      accountId,
      claims: () => ({
        sub: accountId,
        groups: groups[accountId],
        email: `${accountId}@lake.example`,
        email_verified: true,
      }),
    }),
    extraTokenClaims: (_context, { clientId }) => ({ groups: groups[clientId] }),
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_context, audience) => ({
          audience,
          scope: '',
          accessTokenFormat: 'jwt',
        }),
      },
    },
  });

  const answer = provider.callback();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith('/interaction/')) return answer(request, response);
    const accountId = searchParams.get('account');
    if (accountId === null) return response.setHeader('Content-Type', 'text/html').end(LOGIN_PAGE);
    if (searchParams.has('decline')) {
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    }
    const grant = new provider.Grant({ accountId, clientId: 'twinlake' });
    grant.addOIDCScope('openid profile email');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  async function accessToken(machine: string, resource = AUDIENCE): Promise<string> {
    const response = await fetch(`${issuer}/token`, {
      method: 'POST',
      headers: { Authorization: `Basic ${btoa(`${machine}:secret`)}` },
      body: new URLSearchParams({ grant_type: 'client_credentials', resource }),
    });
    return (await response.json()).access_token;
  }
  const settings = { issuer, clientId: 'twinlake', clientSecret: 'secret', audience: AUDIENCE };
  return { settings, accessToken };
}
