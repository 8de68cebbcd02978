import { unreachedBy, type Posted } from '@twinlake/channels';
import type { Finding } from '@twinlake/contracts';
import { CHANNEL_NAMES, type Address, type ChannelName, type Recipient } from '@twinlake/routing';
import { logFault } from '@twinlake/service';
import type { TellerContext } from './context.js';
import type { Errand, ErrandSource } from './errand.js';
import type { Gates } from './gates.js';
import type { Notes } from './ledger.js';

/** The conversation that a finding's latest `align` asked for. */
export interface Alignment {
  decidedAt: string;
  shadow: boolean;
  told: readonly string[];
  /** Addresses that the conversation could not take in. */
  leftOut: readonly string[];
  doneAt: number | null;
}

/** Brings the owners of a table and of its keeper together, once for each decision to align. */
export class Alignments implements ErrandSource {
  private readonly unfinished = new Map<string, Finding>();
  private readonly standing = new Set<string>();

  constructor(
    private readonly alignments: Notes<Alignment>,
    private readonly gates: Gates,
    private readonly context: TellerContext,
  ) {}

  take(finding: Finding): void {
    const { id, decision, resolution } = finding;
    this.unfinished.delete(id);
    this.standing.delete(id);
    if (resolution || decision?.action !== 'align' || decision.at === null) return;
    this.standing.add(id);
    const { shadow } = this.context.settings;
    const known = this.alignments.get(id);
    if (known?.decidedAt !== decision.at || (known.shadow && !shadow)) {
      const decidedAt = decision.at;
      this.alignments.set(id, { decidedAt, shadow, told: [], leftOut: [], doneAt: null });
    }
    if (this.alignments.get(id)?.doneAt === null) this.unfinished.set(id, finding);
  }

  *due(channel: ChannelName, isOpen: (to: readonly Recipient[]) => boolean): Iterable<Errand> {
    for (const id of [...this.unfinished.keys()]) {
      const finding = this.unfinished.get(id);
      const alignment = this.alignments.get(id);
      if (!finding || !alignment) continue;
      const untold = this.untold(finding, alignment);
      const to = untold.filter(({ address }) => address.channel === channel);
      if (untold.length === 0) {
        this.finish(finding, alignment);
      } else if (to.length > 0 && isOpen(to)) yield this.errandOf(finding, alignment, to);
    }
  }

  forget(before: number): void {
    for (const [id, { decidedAt }] of this.alignments.all) {
      if (!this.standing.has(id) && Date.parse(decidedAt) < before) this.alignments.delete(id);
    }
  }

  private finish(finding: Finding, alignment: Alignment): void {
    this.alignments.set(finding.id, { ...alignment, doneAt: this.context.now() });
    this.unfinished.delete(finding.id);
    for (const [side, table] of Object.entries({ table: finding, keeper: finding.keeperProfile })) {
      const { recipients, detour } = this.context.directory.route(table, this.gates.isGone);
      if (recipients.length > 0) continue;
      logFault(`The align on ${finding.id} reached nobody for the ${side}`, detour?.cause);
    }
  }

  /** On the first channel that they all have. If there is none, each on their own. */
  private untold(finding: Finding, { told, leftOut }: Alignment): Recipient[] {
    const isOut = (address: Address): boolean =>
      this.gates.isGone(address) || leftOut.includes(address.id);
    const untold = [finding, finding.keeperProfile]
      .flatMap((table) => this.context.directory.route(table, isOut).recipients)
      .filter(({ party }) => !party.addresses.some(({ id }) => told.includes(id)));
    const together = CHANNEL_NAMES.map((channel) =>
      untold.flatMap(({ party }) =>
        party.addresses
          .filter((address) => address.channel === channel && !isOut(address))
          .map((address) => ({ party, address })),
      ),
    ).find((recipients) => recipients.length === untold.length);
    return [...new Map((together ?? untold).map((one) => [one.address.id, one])).values()];
  }

  private errandOf(finding: Finding, { decidedAt }: Alignment, to: Recipient[]): Errand {
    const done = (posted: Posted | null): void => {
      const known = this.alignments.get(finding.id);
      if (known?.decidedAt !== decidedAt) return;
      const missed = unreachedBy(posted);
      const ids = (isMissed: boolean): string[] =>
        to.flatMap(({ address }) =>
          missed.includes(address.recipient) === isMissed ? address.id : [],
        );
      const told = [...known.told, ...ids(false)];
      const leftOut = [...known.leftOut, ...ids(true)];
      this.alignments.set(finding.id, { ...known, told, leftOut });
    };
    const notice = { kind: 'align', finding } as const;
    return { purpose: 'align', to, notice, findingIds: [finding.id], occasion: decidedAt, done };
  }
}
