import type { Finding } from '@twinlake/contracts';
import type { FindingEvent } from '@twinlake/messaging';
import { CHANNEL_NAMES, type ChannelName } from '@twinlake/routing';
import { logFault } from '@twinlake/service';
import type { Pulse } from '@twinlake/store';
import pLimit from 'p-limit';
import { openAgenda, type Agenda } from './agenda.js';
import type { TellerContext } from './context.js';
import { Ledger } from './ledger.js';

const PAGE = 500;

/** Repeats work on the database until it succeeds. It gives undefined only at shutdown. */
export type Persist = (work: () => Promise<boolean>) => Promise<boolean | undefined>;

/**
 * The time in which one notifier is the teller. Each channel has one request under way at most, and
 * its outcome is committed before the next, so a crash can repeat no more than that one.
 */
export class Term {
  private readonly lanes = new Map<string, Promise<void>>();
  private readonly cutOff = new AbortController();
  private readonly inTurn = pLimit(1);
  private renewAt = 0;
  private upkeepAt = 0;
  private isOver = false;

  private constructor(
    private readonly epoch: number,
    private readonly ledger: Ledger,
    readonly agenda: Agenda,
    private readonly context: TellerContext,
    private readonly persist: Persist,
  ) {}

  /** The first teller starts from the findings as they are, and not from their history. */
  static async begin(epoch: number, context: TellerContext, persist: Persist): Promise<Term> {
    const { notices, findings } = context.store;
    const ledger = await Ledger.open(notices, epoch);
    const agenda = await openAgenda(ledger, context);
    const pulse = await notices.pulse();
    const position = ledger.mark('event', pulse.event);
    ledger.mark('auditEntry', pulse.auditEntry);
    let last: Finding | undefined;
    do {
      const page = await findings.listOpen(PAGE, last);
      // One that has changed since comes with its events.
      for (const { finding, sequence } of page) if (sequence <= position) agenda.take(finding);
      last = page[PAGE - 1]?.finding;
      await notices.commit(epoch, {
        notes: [],
        notices: [],
        leaseMillis: context.policy.leaseMillis,
      });
    } while (last);
    return new Term(epoch, ledger, agenda, context, persist);
  }

  /** Catches up, and sets each idle channel to work. False once the term is over. */
  async step(): Promise<boolean> {
    if (!(await this.sync())) return false;
    for (const channel of CHANNEL_NAMES) this.start(channel, () => this.send(channel));
    if (!this.context.settings.shadow) this.start('updates', () => this.update());
    return true;
  }

  /** The messages and updates that are left, once those under way have ended. Null if the term is over. */
  async backlog(): Promise<number | null> {
    await this.idle();
    return (await this.sync()) ? this.agenda.backlog() : null;
  }

  async idle(): Promise<void> {
    await Promise.all(this.lanes.values());
  }

  /** Lets the requests in progress end, records them, and frees the lease for a standby. */
  async end(): Promise<void> {
    this.isOver = true;
    const grace = setTimeout(() => {
      this.cutOff.abort();
    }, this.context.policy.graceMillis);
    await this.idle();
    clearTimeout(grace);
    await this.persist(() => this.ledger.commit(0));
  }

  private start(lane: string, work: () => Promise<void>): void {
    if (this.lanes.has(lane)) return;
    const done = work().catch((fault: unknown) => {
      logFault(`The teller could not finish its round of ${lane}`, fault);
    });
    this.lanes.set(
      lane,
      done.finally(() => this.lanes.delete(lane)),
    );
  }

  private async send(channel: ChannelName): Promise<void> {
    for (const errand of this.agenda.errands(channel)) {
      await this.agenda.postman.send(channel, errand, this.cutOff.signal);
      if (!(await this.sync())) return;
    }
  }

  private async update(): Promise<void> {
    for (const [key, message] of this.agenda.board.staleMessages()) {
      const isRequested = await this.agenda.postman.update(key, message, this.cutOff.signal);
      if (this.isOver || (isRequested && !(await this.sync()))) return;
    }
  }

  /** One at a time. True if this is still the teller, with most of its lease ahead. */
  private sync(): Promise<boolean> {
    return this.inTurn(async () => {
      if (!this.isOver && !(await this.persist(() => this.catchUp()))) this.isOver = true;
      return !this.isOver;
    });
  }

  private async catchUp(): Promise<boolean> {
    const { store, policy, now } = this.context;
    const pulse = await store.notices.pulse();
    if (pulse.epoch !== this.epoch) return false;
    while (await this.readPage(pulse)) if (!(await this.commit())) return false;
    this.agenda.tick(pulse.facts);
    if (now() >= this.upkeepAt) {
      this.agenda.forget(now() - policy.memoryMillis);
      await store.notices.prune(now() - policy.memoryMillis);
      this.upkeepAt = now() + policy.upkeepMillis;
    }
    return this.commit();
  }

  /** Returns whether there was anything to read. */
  private async readPage(head: Pulse): Promise<boolean> {
    const { events, audit } = this.context.store;
    const { ledger, agenda } = this;
    if (ledger.mark('event') < head.event) {
      const page = await events.list({ after: ledger.mark('event'), limit: PAGE });
      for (const { body, sequence } of page) {
        agenda.take((JSON.parse(body) as FindingEvent).data);
        ledger.advance('event', sequence);
      }
      return page.length > 0;
    }
    if (ledger.mark('auditEntry') >= head.auditEntry) return false;
    for (const entry of await audit.list({ after: ledger.mark('auditEntry'), limit: PAGE })) {
      await agenda.takeEntry(entry);
      ledger.advance('auditEntry', entry.serial);
    }
    return true;
  }

  private async commit(): Promise<boolean> {
    const { leaseMillis } = this.context.policy;
    const started = performance.now();
    if (!this.ledger.isChanged && started < this.renewAt) return true;
    const stands = await this.ledger.commit(leaseMillis);
    this.renewAt = started + leaseMillis / 3;
    return stands;
  }
}
