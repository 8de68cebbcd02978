import type { WebhookSettings } from '@twinlake/contracts';
import { webhookIdentity } from '@twinlake/routing';

export interface Endpoint {
  /** Stands for the URL in the database. */
  id: string;
  /** Stands for the URL in logs and metrics: its place in the configuration. */
  label: string;
  url: URL;
  key: Buffer;
}

export const ENDPOINTS = Symbol('Endpoint[]');

export function toEndpoint(webhook: WebhookSettings, place: number): Endpoint {
  return {
    ...webhookIdentity(webhook, place),
    url: new URL(webhook.url),
    key: Buffer.from(webhook.key, 'base64'),
  };
}
