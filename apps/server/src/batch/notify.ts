import { appendHistory, Teller, WebhookChannel } from '@twinlake/notifier';
import { Directory } from '@twinlake/routing';
import { inBatch, type BatchOptions } from './batch.js';

export interface Notification {
  /** Messages to people that this run sent. */
  sent: number;
  /** Webhooks that it delivered: one for each event and endpoint. */
  delivered: number;
  /** Rows that it appended to the history. */
  recorded: number;
  /** Messages and webhook deliveries that are left for the next run. */
  undelivered: number;
}

/** Sends all that is due, and appends to the history. */
export async function notifyOnce(options: BatchOptions): Promise<Notification> {
  const { settings } = options;
  const idle = (): Promise<number> => Promise.resolve(0);
  // Decisions since the last run close their findings first, so that nobody is told of those.
  await inBatch(options, [], (batch) => batch.drain(idle));
  const startedAt = Date.now();
  // No more findings are on their way, so there is nothing to wait for.
  const notify = { ...settings.notify, settleMillis: 0, holdMillis: 0 };
  return inBatch({ ...options, settings: { ...settings, notify } }, ['notifier'], async (batch) => {
    const { nest, store } = batch;
    const teller = new Directory(notify).isEmpty ? null : nest.get(Teller);
    const webhooks = nest.get(WebhookChannel);
    const undelivered = await batch.drain(async () => {
      const messages = teller ? ((await teller.backlog()) ?? 1) : 0;
      return messages + (await webhooks.backlog(await store.events.lastSequence()));
    });
    const recorded = await appendHistory(settings, store, new AbortController().signal);
    const sent = await store.notices.countSentSince(startedAt);
    return { sent, delivered: await webhooks.delivered(), recorded, undelivered };
  });
}
