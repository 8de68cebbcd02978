import { once } from 'node:events';
import { connect as connectTcp, isIP } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { trySmtp, withSlack } from '@twinlake/channels';
import type { NotifySettings, SlackSettings } from '@twinlake/contracts';
import { examine, failed, ok, warning, type Diagnosis, type Verdict } from './diagnosis.js';

/** Those of deploy/slack-manifest.yaml. */
const SCOPES = ['chat:write', 'im:write', 'mpim:write', 'users:read', 'users:read.email'];

/** No message is sent, so of a webhook or a Teams workflow only the connection is tried. */
export function examineChannels({
  slack,
  smtp,
  webhooks,
  contacts,
  fallbacks,
}: NotifySettings): Promise<Diagnosis>[] {
  const teams = [...Object.values(contacts), ...Object.values(fallbacks)].flatMap(
    (one) => one.teams ?? [],
  );
  const hosts = (kind: string, urls: readonly string[]): Promise<Diagnosis>[] =>
    [...new Set(urls.map((url) => new URL(url).origin))].map((origin) =>
      examine(
        `${kind} ${origin}`,
        (signal) => tryHost(new URL(origin), signal),
        'Check the URL, and any firewall on the way. NODE_EXTRA_CA_CERTS names a private authority.',
      ),
    );
  const appToken = slack?.appToken;
  return [
    ...(slack
      ? [
          examine(
            'Slack',
            (signal) => tryBot(slack, signal),
            "Set notify.slack.botToken to the app's Bot User OAuth Token, and allow HTTPS to Slack.",
          ),
        ]
      : []),
    ...(slack && appToken
      ? [
          examine(
            'Slack buttons',
            (signal) =>
              withSlack({ ...slack, botToken: appToken }, signal, (client) =>
                client.apps.connections.open(),
              ).then(() => ok('Socket Mode is open to this app')),
            'Set notify.slack.appToken to an app-level token with connections:write, and turn Socket Mode on.',
          ),
        ]
      : []),
    ...(smtp
      ? [
          examine(
            'e-mail',
            () => trySmtp(smtp).then(() => ok('The server takes the connection and the login')),
            'Check the host, port and login in notify.smtp.url. Port 465 takes smtps://, and 587 smtp://.',
          ),
        ]
      : []),
    ...hosts('Teams', teams),
    ...hosts(
      'webhook',
      webhooks.map(({ url }) => url),
    ),
  ];
}

async function tryBot(slack: SlackSettings, signal: AbortSignal): Promise<Verdict> {
  const answer = await withSlack(slack, signal, (client) => client.auth.test());
  const granted = answer.response_metadata?.scopes ?? SCOPES;
  const missing = SCOPES.filter((scope) => !granted.includes(scope));
  if (missing.length > 0) {
    return failed(
      `The bot lacks ${missing.join(', ')}`,
      'Add these scopes to the app, and install it in the workspace again.',
    );
  }
  if (slack.appToken ?? slack.signingSecret) return ok('The bot is signed in');
  return warning(
    'The bot is signed in, but no press of a button can arrive',
    'Set notify.slack.appToken or notify.slack.signingSecret.',
  );
}

async function tryHost({ protocol, hostname, port }: URL, signal: AbortSignal): Promise<Verdict> {
  const host = hostname.replace(/^\[|\]$/g, '');
  const isSecure = protocol === 'https:';
  const socket = isSecure
    ? connectTls({ host, port: Number(port || 443), servername: isIP(host) ? undefined : host })
    : connectTcp({ host, port: Number(port || 80) });
  await once(socket, isSecure ? 'secureConnect' : 'connect', { signal }).finally(() =>
    socket.destroy(),
  );
  return ok('It takes a connection. Nothing was sent');
}
