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
  if (format <= FACT_FORMAT && !isListOfFacts(facts)) return null;
  return { receivedAt, format, facts, trace: headers['traceparent']?.toString() };
}

function wholeNumber(header: Buffer | undefined): number | null {
  const text = header?.toString() ?? '';
  return /^\d{1,15}$/.test(text) ? Number(text) : null;
}

function isListOfFacts(text: string): boolean {
  try {
    const facts: unknown = JSON.parse(text);
    return (
      Array.isArray(facts) &&
      facts.every((fact: { kind?: unknown } | null) => typeof fact?.kind === 'string')
    );
  } catch {
    return false;
  }
}
