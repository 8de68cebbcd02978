import type { Fact } from '@twinlake/contracts';
import { FACT_FORMAT, type FactMessage } from '../fact-message.js';
import type { IncomingMessage, OutgoingMessage } from '../topic-messages.js';

const HEADERS = { format: 'twinlake-fact-format', receivedAt: 'twinlake-received-at' };

export function toFactRecord({ facts, format, receivedAt, trace }: FactMessage): OutgoingMessage {
  return {
    value: facts,
    headers: {
      [HEADERS.format]: String(format),
      [HEADERS.receivedAt]: String(receivedAt),
      ...(trace && { traceparent: trace }),
    },
  };
}

/** Null if ingest did not write it. A newer format passes, for the detector to refuse. */
export function fromFactRecord({ value, headers }: IncomingMessage): FactMessage | null {
  const format = wholeNumber(headers[HEADERS.format]);
  const receivedAt = wholeNumber(headers[HEADERS.receivedAt]);
  if (value === null || format === null || receivedAt === null) return null;
  const facts = value.toString();
  const parsed = format > FACT_FORMAT ? undefined : factsIn(facts);
  if (parsed === null) return null;
  return { receivedAt, format, facts, parsed, trace: headers['traceparent']?.toString() };
}

function wholeNumber(header: Buffer | undefined): number | null {
  const text = header?.toString() ?? '';
  return /^\d{1,15}$/.test(text) ? Number(text) : null;
}

function factsIn(text: string): Fact[] | null {
  try {
    const facts: unknown = JSON.parse(text);
    const isFact = (fact: { kind?: unknown } | null): boolean => typeof fact?.kind === 'string';
    return Array.isArray(facts) && facts.every(isFact) ? (facts as Fact[]) : null;
  } catch {
    return null;
  }
}
