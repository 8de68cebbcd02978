import type { DeliveryError } from '@twinlake/channels';
import type { Address, ChannelName, Setback } from '@twinlake/routing';
import { backoff } from '../backoff.js';
import type { TellerContext } from './context.js';
import type { Notes } from './ledger.js';

const MINUTE = 60_000;

/** A request, as its limits see it. */
export interface Request {
  channel: ChannelName;
  addresses: readonly string[];
  /** Set for an update. Its failures are the message's, and do not keep new ones from the address. */
  message?: string;
}

/** Says when a request may be made: by the service's limits, and by what has failed. */
export class Gates {
  private readonly gone = new Set<string>();
  private readonly freeAt = new Map<string, number>();
  private readonly lastMinute = new Map<string, number[]>();

  constructor(
    private readonly setbacks: Notes<Setback>,
    private readonly context: TellerContext,
  ) {
    for (const [key, { gone }] of setbacks.all) if (gone) this.gone.add(key);
  }

  readonly isGone = ({ id }: Address): boolean => this.gone.has(id);

  get goneCount(): number {
    return [...this.setbacks.all.values()].filter(({ gone }) => gone).length;
  }

  isFailing({ id, channel }: Address): boolean {
    return [id, channel].some((key) => this.setbacks.get(key)?.gone === false);
  }

  isOpen(request: Request): boolean {
    const now = this.context.now();
    const [oldest = 0, ...others] = this.lastMinute.get(quotaOf(request)) ?? [];
    const isSpent = others.length + 1 >= this.quota(request) && now < oldest + MINUTE;
    const paused = [request.channel, ...subjectsOf(request)].map((key) => this.setbacks.get(key));
    return (
      !isSpent &&
      paused.every((setback) => now >= (setback?.until ?? 0)) &&
      request.addresses.every((id) => now >= (this.freeAt.get(id) ?? 0))
    );
  }

  /** Makes the request. Its addresses take no other until the channel's pace has passed. */
  async pass<Result>(request: Request, make: () => Promise<Result>): Promise<Result> {
    for (const id of request.addresses) this.freeAt.set(id, Infinity);
    try {
      const result = await make();
      for (const key of subjectsOf(request)) this.setbacks.delete(key);
      if (this.context.now() >= (this.setbacks.get(request.channel)?.until ?? Infinity)) {
        this.setbacks.delete(request.channel);
      }
      return result;
    } finally {
      const now = this.context.now();
      for (const id of request.addresses) this.freeAt.set(id, now + this.pace(request));
      const times = this.lastMinute.get(quotaOf(request)) ?? [];
      const quota = this.quota(request);
      if (quota < Infinity) this.lastMinute.set(quotaOf(request), [...times, now].slice(-quota));
    }
  }

  /** A pause holds for all of Slack or the mail server, but each Teams workflow has limits of its own. */
  postpone(request: Request, { fault, message, retryAfterMillis }: DeliveryError): void {
    const { policy, now } = this.context;
    const isShared = fault === 'limited' && request.channel !== 'teams';
    const asked = Math.min(retryAfterMillis ?? 0, policy.longestRetryAfterMillis);
    for (const key of isShared ? [request.channel] : subjectsOf(request)) {
      const failures = (this.setbacks.get(key)?.failures ?? 0) + 1;
      const usual = backoff(failures, policy.firstRetryMillis, policy.longestRetryMillis);
      const until = now() + Math.max(asked, usual);
      this.setbacks.set(key, { until, failures, gone: false, error: message });
    }
  }

  /** Returns false if it was gone the last time too. */
  markGone(addressId: string, { message }: DeliveryError): boolean {
    const isNews = this.setbacks.get(addressId)?.gone !== true;
    const until = this.context.now() + this.context.policy.goneMillis;
    this.setbacks.set(addressId, { until, failures: 0, gone: true, error: message });
    this.gone.add(addressId);
    return isNews;
  }

  /** Gives the addresses that are to be tried again. Reports call them gone until that succeeds. */
  revive(): string[] {
    const now = this.context.now();
    const due = [...this.gone].filter((id) => now >= (this.setbacks.get(id)?.until ?? 0));
    for (const id of due) this.gone.delete(id);
    return due;
  }

  forget(before: number): void {
    for (const [key, { until }] of this.setbacks.all) if (until < before) this.setbacks.delete(key);
  }

  private pace({ channel }: Request): number {
    return this.context.channels[channel]?.paceMillis ?? 0;
  }

  /** Slack and mail servers also count what one sender does in a minute, to whomever. */
  private quota(request: Request): number {
    return request.channel === 'teams' ? Infinity : Math.ceil(MINUTE / this.pace(request));
  }
}

function quotaOf({ channel, message }: Request): string {
  return message === undefined ? channel : `${channel} updates`;
}

function subjectsOf({ addresses, message }: Request): readonly string[] {
  return message === undefined ? addresses : [`message:${message}`];
}
