import type { Rejection, Settings } from '@twinlake/contracts';
import { savedAt, type InputItem } from '@twinlake/inputs';
import { counted, formatCount } from '@twinlake/insight';
import { toOpenLineage } from '@twinlake/schema-changes';
import { CommandError } from './exit.js';
import { CrawlFailure, inOrder, readSource } from './sources.js';
import { warn } from './terminal/output.js';
import type { Progress } from './terminal/progress.js';

/** Takes a batch of OpenLineage events, and returns those that it refused. */
export type Consumer = (events: unknown[]) => Promise<Refusal[]> | Refusal[];

export interface Refusal {
  index: number;
  reason: string;
}

export interface Crawls {
  timeout: AbortSignal;
  failures: string[];
}

const LISTED_REJECTIONS = 20;

/** Feeds the events of a command's inputs to a consumer, and accounts for every line. */
export class Intake {
  accepted = 0;
  readonly rejected: Rejection[] = [];
  /** The expected problems that were met. They count as neither accepted nor rejected. */
  readonly excused = new Set<string>();
  private readonly startedAt = Date.now();
  private ordinal = 0;

  constructor(
    private readonly settings: Settings,
    private readonly progress: Progress,
    private readonly expected: readonly string[] = [],
  ) {}

  /**
   * Throws if an input cannot be opened, or if no input holds an event that was accepted. With `crawls`,
   * a catalog that fails is noted there, and the others are read.
   */
  async read(sources: readonly string[], consume: Consumer, crawls?: Crawls): Promise<void> {
    try {
      for (const source of inOrder(sources, this.settings)) {
        await this.take(source, consume, crawls?.timeout).catch((fault: unknown) => {
          if (!crawls || !(fault instanceof CrawlFailure)) throw fault;
          crawls.failures.push(fault.message);
        });
      }
    } finally {
      this.progress.clear();
      this.reportRejections();
    }
    if (this.accepted === 0 && !crawls?.failures.length)
      throw new CommandError('no readable input: no event was accepted');
  }

  private async take(source: string, consume: Consumer, timeout?: AbortSignal): Promise<void> {
    const timestamp = (await savedAt(source)) ?? this.startedAt;
    const rejectedBefore = this.rejected.length;
    let items = 0;
    let events = 0;

    for await (const batch of readSource(source, this.settings, timeout)) {
      const parsed = batch.filter((item) => 'event' in item);
      const reasons = await this.deliver(parsed, timestamp, consume);
      for (const item of batch) {
        const reason = 'reason' in item ? item.reason : reasons.get(item);
        if (reason === undefined) this.accepted++;
        else if (this.expected.includes(reason)) this.excused.add(reason);
        else this.rejected.push({ source, line: item.line, reason });
      }
      items += batch.length;
      events += parsed.length;
      this.progress.update(`${counted(this.accepted, 'event')} so far, from ${source}`);
    }

    const first = this.rejected[rejectedBefore];
    if (events === 0 && first?.line === null) {
      this.rejected.splice(rejectedBefore, 1);
      throw new CommandError(locate(first));
    }
    if (items === 0) this.rejected.push({ source, line: null, reason: 'it holds no events' });
  }

  /** Hands over each item as the OpenLineage events that it amounts to, and says why any failed. */
  private async deliver(
    items: Extract<InputItem, { event: unknown }>[],
    timestamp: number,
    consume: Consumer,
  ): Promise<Map<InputItem | undefined, string>> {
    const reasons = new Map<InputItem | undefined, string>();
    const converted: { item: InputItem; event: unknown }[] = [];
    const settings = this.settings.schemaChanges;
    const nowMillis = Date.now();
    for (const item of items) {
      const options = { nowMillis, settings, timestamp, ordinal: this.ordinal++ };
      const conversion = toOpenLineage(item.event, options);
      if (conversion.ok) for (const event of conversion.events) converted.push({ item, event });
      else reasons.set(item, conversion.reason);
    }
    const refusals = converted.length > 0 ? await consume(converted.map(({ event }) => event)) : [];
    for (const { index, reason } of refusals) reasons.set(converted[index]?.item, reason);
    return reasons;
  }

  private reportRejections(): void {
    const total = this.rejected.length;
    if (total === 0) return;
    const listed = this.rejected.slice(0, LISTED_REJECTIONS);
    const rest = total > listed.length ? ` The first ${listed.length} are listed above.` : '';
    const summary = `${counted(this.accepted, 'event')} accepted, ${formatCount(total)} rejected.`;
    warn(...listed.map(locate), summary + rest);
  }
}

function locate({ source, line, reason }: Rejection): string {
  return line === null ? `${source}: ${reason}` : `${source}:${line}: ${reason}`;
}
