import { Inject, Injectable } from '@nestjs/common';
import type { Settings } from '@twinlake/contracts';
import type { Undelivered } from '@twinlake/contracts/console';
import { SETBACKS, webhookIdentity, type Setback } from '@twinlake/routing';
import { NoticeRepository, WebhookRepository } from '@twinlake/store';
import { API_SETTINGS } from '../api-settings.js';

const SETBACKS_SHOWN = 200;

@Injectable()
export class UndeliveredQueries {
  constructor(
    @Inject(API_SETTINGS) private readonly settings: Settings,
    @Inject(WebhookRepository) private readonly webhooks: WebhookRepository,
    @Inject(NoticeRepository) private readonly notices: NoticeRepository,
  ) {}

  async list(): Promise<Undelivered> {
    const identities = this.settings.notify.webhooks.map(webhookIdentity);
    const backlogs = await this.webhooks.backlogs();
    const setbacks = await this.notices.notes<Setback>(SETBACKS);
    return {
      webhooks: backlogs
        .filter(({ queued, disabled }) => queued > 0 || disabled)
        .map(({ endpoint, queued, oldestMillis, disabled }) => ({
          name: identities.find(({ id }) => id === endpoint)?.label ?? 'no longer configured',
          queued,
          oldestAt: queued > 0 ? new Date(Date.now() - oldestMillis).toISOString() : null,
          disabled,
        })),
      setbacks: [...setbacks]
        .sort(([, a], [, b]) => b.failures - a.failures)
        .slice(0, SETBACKS_SHOWN)
        .map(([subject, { error, failures, gone, until }]) => ({
          subject,
          error,
          failures,
          gone,
          retryAt: new Date(until).toISOString(),
        })),
    };
  }
}
