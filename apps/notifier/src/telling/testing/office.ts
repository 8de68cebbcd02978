import { DeliveryError, type Channel, type Letter, type Notice } from '@twinlake/channels';
import { DEFAULT_NOTIFY } from '@twinlake/contracts';
import type { Contact, Finding, NotifySettings } from '@twinlake/contracts';
import { Directory, type NoticeRecord } from '@twinlake/routing';
import type { Store } from '@twinlake/store';
import { aCommit, aFinding } from '@twinlake/store/testing';
import { Registry } from 'prom-client';
import { findingsIn } from '../message-board.js';
import { TellerMetrics } from '../teller-metrics.js';
import { USUAL_TELLER_POLICY } from '../teller-policy.js';
import { Term } from '../term.js';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const contact = (ways: Partial<Contact>): Contact => ({
  slack: null,
  teams: null,
  email: null,
  members: [],
  language: null,
  ...ways,
});

export const owned = (name: string, owner: string, more: Partial<Finding> = {}) =>
  aFinding(name, { confidence: 'likely', owners: [owner], ...more });

export const many = (count: number, owner: (index: number) => string, prefix = 't') =>
  Array.from({ length: count }, (_, index) => owned(`${prefix}${index}`, owner(index)));

const SETTINGS: NotifySettings = {
  ...DEFAULT_NOTIFY,
  reminder: null,
  contacts: {
    ana: contact({ slack: 'UANA', email: 'ana@a.example' }),
    bia: contact({ slack: 'UBIA', language: 'pt-BR' }),
    caio: contact({ email: 'caio@a.example' }),
    dora: contact({ teams: 'https://flow.example/HUSH' }),
  },
  slack: { botToken: '', appToken: null, signingSecret: null, admins: [], apiUrl: '' },
  smtp: { url: '', from: '' },
};

interface Delivery extends Letter {
  to: string;
  at: number;
}

const namesIn = (notice: Notice) => findingsIn(notice).map(({ id }) => id);

/** A teller on a real database, with a clock and channels that the test works. It starts on a Tuesday, at noon. */
export async function openOffice(store: Store, settings: Partial<NotifySettings> = {}) {
  let now = Date.parse('2025-01-07T12:00:00Z');
  let sequence = 0;
  let facts = 0;
  let detector = await store.detector.acquire('test', 0);
  let term: Term;
  let registry: Registry;
  const sent: Delivery[] = [];
  const updates: Delivery[] = [];
  const tries: Delivery[] = [];
  const faults = new Map<string, Error>();
  const hooks = { whileSending: async () => {}, outsiders: [] as string[] };

  function deliver(log: Delivery[], to: string, letter: Letter) {
    tries.push({ ...letter, to, at: now });
    if (faults.has(to)) throw faults.get(to);
    log.push({ ...letter, to, at: now });
  }
  const channel = (paceMillis: number, canUpdate: boolean): Channel => ({
    paceMillis,
    async send(recipients, letter) {
      const to = recipients.join();
      deliver(sent, to, letter);
      await hooks.whileSending();
      return canUpdate ? { to, outsiders: JSON.stringify({ unreached: hooks.outsiders }) } : null;
    },
    update: async ({ to }, letter) => deliver(updates, to, letter),
  });

  /** The teller before gets no chance to save anything. */
  async function restart(changes: Partial<NotifySettings> = {}) {
    const whole = { ...SETTINGS, ...Object.assign(settings, changes) };
    registry = new Registry();
    const context = {
      settings: whole,
      executesRemovals: true,
      policy: USUAL_TELLER_POLICY,
      directory: new Directory(whole),
      channels: { slack: channel(1200, true), teams: channel(0, false), email: channel(1, false) },
      store,
      metrics: new TellerMetrics(registry),
      now: () => now,
    };
    const earlier = term;
    term = await Term.begin(await store.notices.acquire('test', HOUR), context, (work) => work());
    context.metrics.census = () => term.agenda.census();
    await pass(0);
    return earlier;
  }

  /** Lets time pass, and works until there is nothing more to do. */
  async function pass(millis: number) {
    now += millis;
    for (let before = -1; before < tries.length;) {
      before = tries.length;
      await term.step();
      await term.idle();
    }
  }

  /** Commits changes as the detector does, which the teller has yet to see. */
  async function commit(findings: Finding[], newFacts = 0) {
    const changes = findings.map((finding) => ({
      type: finding.resolution ? 'resolved' : 'updated',
      finding,
      sequence: ++sequence,
      event: JSON.stringify({ data: finding }),
    }));
    const lastSerial = (facts += newFacts);
    detector = await store.detector.commit(detector, aCommit({ changes, lastSerial }));
  }

  async function find(...findings: Finding[]) {
    await commit(findings);
    await pass(0);
  }

  await restart();
  return {
    restart,
    pass,
    commit,
    find,
    sent,
    updates,
    tries,
    faults,
    hooks,
    /** One line for each message: to whom, its kind, and its findings or their number. */
    told: () =>
      sent.map(({ to, notice }) => {
        if (notice.kind !== 'digest') return `${to}: ${notice.kind} ${notice.finding.id}`;
        return `${to}: ${notice.occasion} ${notice.total > 3 ? notice.total : namesIn(notice)}`;
      }),
    lose: (to: string) => faults.set(to, new DeliveryError('gone', 'It is archived')),
    records: async () =>
      (await store.notices.list<NoticeRecord>({ before: null, limit: 1000 })).reverse(),
    metrics: () => registry.metrics(),
  };
}
