import { createHash } from 'node:crypto';
import { meets, type Finding } from '@twinlake/contracts';
import { isUnanswered } from '@twinlake/routing';
import type { Address, Party, Route } from '@twinlake/routing';
import type { TellerContext } from './context.js';
import type { Gates } from './gates.js';
import type { Influx } from './influx.js';
import type { Notes } from './ledger.js';
import { Links } from './links.js';

/** What is remembered of a finding. It outlasts the finding, so that one that flaps is told once. */
export interface Case {
  /** Since when it has stood, sure enough and with these owners. Null while it does not. */
  since: number | null;
  owners: string;
  /** Rises when a decision closes it. If it comes back after that, it is news. */
  round: number;
  /** When each address was told in this round. */
  told: Readonly<Record<string, number>>;
  /** The same for shadow mode. It counts only there. */
  rehearsed: Readonly<Record<string, number>>;
  closedAt: number | null;
}

/** An open finding that waits for an answer. */
export interface Waiting {
  finding: Finding;
  route: Route;
  since: number;
  round: number;
}

const NEW: Case = { since: null, owners: '', round: 0, told: {}, rehearsed: {}, closedAt: null };
const DECIDED: readonly Finding['resolution'][] = ['kept', 'not-duplicate', 'snoozed'];

/** The open findings, and who has yet to hear of each. A change costs only its own finding's routing. */
export class Casebook {
  private readonly findings = new Map<string, Finding>();
  private readonly unanswered = new Map<string, Waiting>();
  /** From findings to the addresses that are to be told of them. */
  private readonly owed = new Links();
  /** From findings to every address that has a part in their routes. */
  private readonly routed = new Links();
  readonly open: ReadonlyMap<string, Finding> = this.findings;
  readonly waiting: ReadonlyMap<string, Waiting> = this.unanswered;

  constructor(
    private readonly cases: Notes<Case>,
    private readonly gates: Gates,
    private readonly influx: Influx,
    private readonly context: TellerContext,
  ) {}

  take(finding: Finding): void {
    if (finding.resolution) this.close(finding);
    else this.keep(finding);
  }

  inboxes(): string[] {
    return this.owed.targets();
  }

  inbox(addressId: string): Waiting[] {
    return this.owed.sourcesOf(addressId).flatMap((id) => this.unanswered.get(id) ?? []);
  }

  get owedCount(): number {
    return this.owed.size;
  }

  /** Where and when the party heard of the finding. What went to an address that is now gone is lost. */
  heard(findingId: string, party: Party): { address: Address; at: number } | null {
    const { told, rehearsed } = this.cases.get(findingId) ?? NEW;
    const { shadow } = this.context.settings;
    for (const address of party.addresses) {
      const at = told[address.id] ?? (shadow ? rehearsed[address.id] : undefined);
      if (at !== undefined && !this.gates.isGone(address)) return { address, at };
    }
    return null;
  }

  /** The finding may have changed while the message was on its way. */
  markTold({ finding: { id }, round }: Waiting, addressId: string): void {
    const known = this.cases.get(id);
    if (known?.round !== round) return;
    const list = this.context.settings.shadow ? 'rehearsed' : 'told';
    this.cases.set(id, { ...known, [list]: { ...known[list], [addressId]: this.context.now() } });
    this.route(id);
  }

  /** For an address that has gone or come back. */
  reroute(addressId: string): void {
    for (const id of this.routed.sourcesOf(addressId)) this.route(id);
  }

  forget(before: number): void {
    for (const [id, { closedAt }] of this.cases.all) {
      if (closedAt !== null && closedAt < before) this.cases.delete(id);
    }
  }

  private keep(finding: Finding): void {
    const { id } = finding;
    const now = this.context.now();
    const known = this.cases.get(id) ?? NEW;
    const owners = digestOfOwners(finding);
    const stands = meets(finding, this.context.settings.minConfidence);
    const since = stands ? ((known.owners === owners ? known.since : null) ?? now) : null;
    const isArrival = since !== known.since || !this.findings.has(id);
    this.findings.set(id, finding);
    if (stands || known !== NEW) this.cases.set(id, { ...known, since, owners, closedAt: null });
    this.route(id);
    if (since !== null && isArrival && this.owed.has(id)) this.influx.arrive(id, since, now);
  }

  private close({ id, resolution, supersededBy }: Finding): void {
    const known = this.cases.get(id);
    this.findings.delete(id);
    this.route(id);
    if (!known) return;
    const closedAt = this.context.now();
    const rest = DECIDED.includes(resolution) ? { ...NEW, round: known.round + 1 } : known;
    this.cases.set(id, { ...rest, since: null, closedAt });
    if (supersededBy === undefined) return;
    const heir = this.cases.get(supersededBy) ?? { ...NEW, closedAt };
    const told = { ...known.told, ...heir.told };
    const rehearsed = { ...known.rehearsed, ...heir.rehearsed };
    this.cases.set(supersededBy, { ...heir, told, rehearsed });
    this.route(supersededBy);
  }

  private route(id: string): void {
    const finding = this.findings.get(id);
    const { since, round } = this.cases.get(id) ?? NEW;
    if (!finding || since === null || !isUnanswered(finding)) {
      this.unanswered.delete(id);
      this.owed.set(id, []);
      this.routed.set(id, []);
      return;
    }
    const route = this.context.directory.route(finding, this.gates.isGone);
    const untold = route.recipients.filter(({ party }) => !this.heard(id, party));
    const addresses = [...route.gone, ...route.recipients.flatMap(({ party }) => party.addresses)];
    this.unanswered.set(id, { finding, route, since, round });
    this.owed.set(id, idsOf(untold.map(({ address }) => address)));
    this.routed.set(id, idsOf(addresses));
  }
}

function idsOf(addresses: readonly Address[]): string[] {
  return addresses.map(({ id }) => id);
}

function digestOfOwners({ owners, domain }: Finding): string {
  const text = JSON.stringify([owners.toSorted(), domain]);
  return createHash('sha256').update(text).digest('base64url').slice(0, 12);
}
