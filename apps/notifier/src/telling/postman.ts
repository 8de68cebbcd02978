import { createHash } from 'node:crypto';
import { DeliveryError, plainText, type Channel, type Letter } from '@twinlake/channels';
import { describeRecipient } from '@twinlake/routing';
import type { ChannelName, NoticeRecord, Recipient } from '@twinlake/routing';
import { logFault, trail } from '@twinlake/service';
import type { Casebook } from './casebook.js';
import type { TellerContext } from './context.js';
import type { Errand } from './errand.js';
import type { Gates, Request } from './gates.js';
import type { Ledger } from './ledger.js';
import { findingsIn, type Message, type MessageBoard } from './message-board.js';

export function requestFor(channel: ChannelName, to: readonly Recipient[]): Request {
  return { channel, addresses: to.map(({ address }) => address.id) };
}

/** Makes one request, and notes what came of it. What fails stays due. */
export class Postman {
  constructor(
    private readonly ledger: Ledger,
    private readonly gates: Gates,
    private readonly casebook: Casebook,
    private readonly board: MessageBoard,
    private readonly context: TellerContext,
  ) {}

  async send(name: ChannelName, errand: Errand, signal: AbortSignal): Promise<void> {
    const request = requestFor(name, errand.to);
    const letter = this.letterOf(errand);
    if (this.context.settings.shadow) {
      this.record(name, errand, letter, 'shadow');
      errand.done(null);
      return;
    }
    const recipients = errand.to.map(({ address }) => address.recipient);
    try {
      const posted = await this.gates.pass(request, () =>
        this.channel(name).send(recipients, letter, signal),
      );
      errand.done(posted);
      this.record(name, errand, letter, 'sent');
      if (posted) this.board.pin(request, letter, posted);
    } catch (thrown) {
      const fault = asDeliveryError(thrown);
      if (fault.fault === 'gone') this.gone(request, errand, letter, fault);
      else if (!signal.aborted) this.failed(request, fault);
    }
  }

  /** Returns whether it made a request. */
  async update(key: string, message: Message, signal: AbortSignal): Promise<boolean> {
    const request = { channel: message.channel, addresses: message.addresses, message: key };
    if (!this.gates.isOpen(request)) return false;
    const letter = await this.board.revise(key, message);
    if (!letter) return false;
    if (!this.gates.isOpen(request)) {
      this.board.markStale(key);
      return false;
    }
    try {
      await this.gates.pass(request, () =>
        this.channel(message.channel).update(message.posted, letter, signal),
      );
      this.board.revised(key, message, letter);
      this.context.metrics.updated();
    } catch (thrown) {
      const fault = asDeliveryError(thrown);
      // It may be only the message that is gone, so the address keeps its standing.
      if (fault.fault === 'gone') this.board.unpin(key);
      else this.board.markStale(key);
      if (fault.fault !== 'gone' && !signal.aborted) this.failed(request, fault);
    }
    return true;
  }

  private gone(request: Request, errand: Errand, letter: Letter, fault: DeliveryError): void {
    const news = request.addresses.filter((id) => this.gates.markGone(id, fault));
    for (const id of request.addresses) this.casebook.reroute(id);
    if (news.length === 0) return;
    this.record(request.channel, errand, letter, 'gone', fault.message);
    logFault(`${news.join(', ')} is gone, so its messages go the next way`, fault);
  }

  private failed(request: Request, fault: DeliveryError): void {
    this.gates.postpone(request, fault);
    this.context.metrics.failed(request.channel, fault.fault);
    logFault(`A message to ${request.addresses.join(', ')} failed, and will be tried again`, fault);
  }

  private letterOf({ notice, to, purpose, occasion, findingIds }: Errand): Letter {
    const [first, ...others] = new Set(to.map(({ party }) => party.language));
    const language = first && others.length === 0 ? first : this.context.settings.language;
    // After a crash an import may pass for plain news, and it is the same letter.
    const kind = purpose === 'import' ? 'new' : purpose;
    const parts = [kind, occasion, to.map(({ address }) => address.id), findingIds.toSorted()];
    const key = createHash('sha256').update(JSON.stringify(parts)).digest('base64url');
    return { notice, language, key };
  }

  private record(
    channel: ChannelName,
    { purpose, to, notice, findingIds }: Errand,
    letter: Letter,
    outcome: NoticeRecord['outcome'],
    error: string | null = null,
  ): void {
    const { settings, metrics, now } = this.context;
    const record = {
      at: new Date(now()).toISOString(),
      outcome,
      error,
      purpose,
      to: to.map(describeRecipient),
      detour: notice.kind === 'align' ? null : notice.detour,
      total: findingIds.length,
      findingIds: findingsIn(notice).map(({ id }) => id),
      ...plainText(letter, settings, this.context),
    };
    this.ledger.record(record, findingIds);
    metrics.recorded(channel, record);
    const findings = record.findingIds.join(' ');
    trail()?.begin('People told').end({ channel, purpose, outcome, findings });
  }

  private channel(name: ChannelName): Channel {
    const channel = this.context.channels[name];
    if (!channel) throw new DeliveryError('gone', `${name} is no longer configured`);
    return channel;
  }
}

/** Only a channel's own errors are known to hold no secret. */
function asDeliveryError(fault: unknown): DeliveryError {
  if (fault instanceof DeliveryError) return fault;
  return new DeliveryError('passing', `The channel failed with ${(fault as Error).name}`);
}
