import type { Fact } from '@twinlake/contracts';

/**
 * Stored facts are never rewritten. When `Fact` changes so that old JSON no longer fits it, raise
 * this number and convert each older format in `decodeFacts`.
 */
export const FACT_FORMAT = 1;

/** The facts of one event. The event itself is never logged: it may hold SQL and user names. */
export interface FactMessage {
  /** Milliseconds since 1970, UTC. */
  receivedAt: number;
  format: number;
  /** JSON text. */
  facts: string;
  /** What that text holds, if the log has had to parse it. */
  parsed?: Fact[];
  /** The W3C `traceparent` of an event that is followed. */
  trace?: string;
}

export function encodeFacts(facts: readonly Fact[], receivedAt: number): FactMessage {
  return { receivedAt, format: FACT_FORMAT, facts: JSON.stringify(facts) };
}

export function decodeFacts({ format, facts, parsed }: Omit<FactMessage, 'receivedAt'>): Fact[] {
  if (format !== FACT_FORMAT) {
    throw new Error(`Found facts in format ${format}. Use a newer Twinlake`);
  }
  return parsed ?? (JSON.parse(facts) as Fact[]);
}
