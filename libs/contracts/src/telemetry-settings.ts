export const LOG_LEVELS = ['error', 'info'] as const;

export interface LogSettings {
  /** `error` logs faults alone. `info` adds a line for each step of each event. */
  level: (typeof LOG_LEVELS)[number];
}

export interface TraceSettings {
  /** An OTLP/HTTP endpoint, with its path. */
  url: string;
  /** They may be secret. */
  headers: Readonly<Record<string, string>>;
  /** The share of events that are traced, unless their producer has decided. */
  sample: number;
}
