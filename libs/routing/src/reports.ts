import { findingSchema, type Finding } from '@twinlake/contracts';
import { z } from 'zod';
import type { Recipient, Route } from './directory.js';

export const OUTCOMES = ['sent', 'shadow', 'gone'] as const;

const cause = z.enum(['no-owner', 'no-contact', 'gone']);

const recipientSchema = z.object({
  name: z.string().describe('The contact'),
  address: z.string().describe('A channel and an id, an e-mail address or the digest of a URL'),
});

export const noticeRecordSchema = z.object({
  serial: z.int(),
  at: z.string(),
  outcome: z.enum(OUTCOMES),
  error: z.string().nullable().describe('How the service said that the recipient is gone'),
  purpose: z.enum(['new', 'import', 'reminder', 'align', 'removal-ended']),
  to: z.array(recipientSchema),
  detour: z.object({ cause, owners: z.array(z.string()).readonly() }).nullable(),
  total: z.int().describe('Findings that it stands for'),
  findingIds: z.array(z.string()).describe('Those that it shows'),
  subject: z.string(),
  text: z.string().describe('As an e-mail would give it'),
});

export type NoticeRecord = z.infer<typeof noticeRecordSchema>;

const { id, table, confidence, owners, domain } = findingSchema.shape;

/** A finding that does not simply go to its owners. */
export const straySchema = z.object({
  id,
  table,
  confidence,
  owners,
  domain,
  reaches: z.enum(['nobody', 'fallback', 'owner']),
  cause,
  to: z.array(recipientSchema),
  gone: z.array(z.string()).describe('The addresses that were passed over'),
});

export type Stray = z.infer<typeof straySchema>;

export function describeRecipient({ party, address }: Recipient): z.infer<typeof recipientSchema> {
  return { name: party.name, address: address.id };
}

export function strayOf(finding: Finding, { recipients, detour, gone }: Route): Stray | null {
  if (!detour && gone.length === 0) return null;
  const { id, table, confidence, owners, domain } = finding;
  const reaches = recipients.length === 0 ? 'nobody' : detour ? 'fallback' : 'owner';
  return {
    id,
    table,
    confidence,
    owners,
    domain,
    reaches,
    cause: detour?.cause ?? 'gone',
    to: recipients.map(describeRecipient),
    gone: gone.map((address) => address.id),
  };
}

/** The kind of the teller's notes on what failed, by address, channel or message. */
export const SETBACKS = 'setback';

export interface Setback {
  /** No request is made before this, in milliseconds since 1970. */
  until: number;
  failures: number;
  gone: boolean;
  error: string;
}
