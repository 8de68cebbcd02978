import 'reflect-metadata';
import { openChannels, type Notice } from '@twinlake/channels';
import { about, letter } from '@twinlake/channels/testing';
import { DEFAULT_NOTIFY, executesRemovals, WITHOUT_CONFIGURATION } from '@twinlake/contracts';
import type { Finding, Language, Settings } from '@twinlake/contracts';
import { DecisionDesk } from '@twinlake/decisions';
import { SlackModule } from '@twinlake/notifier';
import { HttpApp, ServiceModule } from '@twinlake/service';
import { Database, FindingRepository, type Store } from '@twinlake/store';
import { aChange, commitChanges, useDatabase } from '@twinlake/store/testing';
import { afterEach, beforeEach, expect, onTestFinished, vi } from 'vitest';
import { SlackStandIn } from './slack-stand-in.js';

const { signal } = new AbortController();

export let store: Store;
export let slack: SlackStandIn;
export let log: string[];
let sequence = 0;

/** Gives each test an empty store and a workspace, and fails it if a secret is logged. */
export function useSlackAndStore() {
  const database = useDatabase();
  beforeEach(async () => {
    store = await database.open();
    slack = await SlackStandIn.start({
      paced: false,
      channels: [{ id: 'C0PAY' }],
      users: [
        { id: 'U0ANA', email: 'ana@example.com' },
        { id: 'U0BIA', email: 'bia@example.com', locale: 'pt-BR' },
        { id: 'U0ADMIN' },
        { id: 'U0OTHER', email: 'other@example.com' },
        { id: 'U0GUEST', email: 'bia@example.com', team: 'T0ELSEWHERE' },
      ],
    });
    log = [];
    vi.spyOn(process.stderr, 'write').mockImplementation((line) => log.push(String(line)) > 0);
    // Registered first, so that it runs after the replicas have stopped.
    onTestFinished(() => {
      slack.close();
      vi.restoreAllMocks();
    });
  });

  afterEach(() => {
    expect(slack.violations).toEqual([]);
    for (const secret of [slack.botToken, slack.appToken, slack.signingSecret, 'ticket=']) {
      expect(log.join()).not.toContain(secret);
    }
  });
}

export const audit = () => store.audit.list({ after: 0 });
export const actions = async () => (await audit()).map(({ action }) => action);

/** As the detector would. */
export function save(finding: Finding) {
  const type = finding.resolution ? 'resolved' : 'updated';
  return commitChanges(store.detector, [aChange(finding, (sequence += 1), type)]);
}

/** Starts a replica. `tell` stores a finding and sends its message. */
export async function start(
  transport: 'http' | 'socket' = 'http',
  overrides: Partial<Settings> = {},
) {
  const payments = { slack: 'C0PAY', teams: null, email: null, members: ['U0ANA'], language: null };
  const notify = {
    ...DEFAULT_NOTIFY,
    slack: slack.settings(transport, ['U0ADMIN']),
    contacts: { payments },
    emailDomains: ['example.com'],
  };
  const settings = { ...WITHOUT_CONFIGURATION, notify, ...overrides };
  const replica = await startReplica(settings);
  if (transport === 'http') slack.serverUrl = replica.url;
  const channel = openChannels(notify, {
    executesRemovals: executesRemovals(settings.removal),
  }).slack!;

  async function send(notice: Notice, language: Language = 'en', to = ['C0PAY']) {
    await channel.send(to, letter(notice, language), signal);
    return slack.messages.at(-1)!;
  }
  async function tell(finding: Finding, language: Language = 'en') {
    await save(finding);
    return send(about(finding), language);
  }
  const metrics = async () => (await fetch(`${replica.url}/metrics`)).text();
  return { ...replica, send, tell, metrics };
}

/** The part of a notifier that takes decisions from Slack, in the test's own process. */
async function startReplica(settings: Settings) {
  const providers = [
    { provide: Database, useValue: store.database },
    { provide: FindingRepository, useValue: store.findings },
    { provide: DecisionDesk, useValue: new DecisionDesk(store, settings.removal) },
  ];
  const imports = [ServiceModule.register(settings.auth, null), SlackModule.register(settings)];
  const host = { module: class Host {}, global: true, imports, providers, exports: providers };
  const app = await HttpApp.create(host);
  await app.nest.listen(0, '127.0.0.1');
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= app.close());
  onTestFinished(stop);
  return { url: await app.nest.getUrl(), stop };
}
