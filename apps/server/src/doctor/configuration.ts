import { hasCredentials, readsRows, type Settings } from '@twinlake/contracts';
import { Directory } from '@twinlake/routing';
import { examine, failed, ok, warning, type Diagnosis } from './diagnosis.js';

/** What a valid configuration may still lack. */
export function examineConfiguration({ auth, notify, verify }: Settings): Diagnosis[] {
  const isSilent = new Directory(notify).isEmpty && notify.webhooks.length === 0;
  const verdicts = [
    !hasCredentials(auth) &&
      warning(
        'There are no credentials, so the server listens only on loopback',
        'Set auth.tokens or auth.oidc.',
      ),
    !readsRows(verify) &&
      warning(
        'No row may be read, so no finding will be verified',
        'Set verify.locations or verify.trino.',
      ),
    isSilent &&
      warning(
        'Nobody is told of findings',
        'Set notify.contacts, notify.fallbacks or notify.webhooks.',
      ),
    notify.shadow &&
      warning(
        'Messages to people are recorded, and not sent',
        'Remove notify.shadow to send them.',
      ),
  ].filter((verdict) => verdict !== false);
  return [ok('It is valid'), ...verdicts].map((verdict) => ({
    subject: 'configuration',
    ...verdict,
  }));
}

export function examineSignOn({ auth: { oidc } }: Settings): Promise<Diagnosis>[] {
  if (!oidc) return [];
  const remedy =
    "Set auth.oidc.issuer to the provider's issuer, and check that it can be reached from here.";
  const address = `${oidc.issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  return [
    examine(
      'single sign-on',
      async (signal) => {
        const response = await fetch(address, { signal, redirect: 'manual' });
        const { issuer } = (await response.json().catch(() => ({}))) as { issuer?: unknown };
        if (typeof issuer !== 'string')
          return failed(
            `${address} has no provider's description (HTTP ${response.status})`,
            remedy,
          );
        const isSame = URL.canParse(issuer) && new URL(issuer).href === oidc.issuer;
        return isSame
          ? ok(`${issuer} answers`)
          : failed(`The provider calls itself ${issuer}`, remedy);
      },
      remedy,
    ),
  ];
}
