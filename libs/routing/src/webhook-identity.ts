import { createHash } from 'node:crypto';
import type { WebhookSettings } from '@twinlake/contracts';

/** A webhook's URL may hold a secret, so the database knows it by `id`, and people by `label`. */
export function webhookIdentity(
  { url }: WebhookSettings,
  place: number,
): { id: string; label: string } {
  return {
    id: createHash('sha256').update(new URL(url).href).digest('base64url'),
    label: `notify.webhooks[${place}]`,
  };
}
