import type { Deadlines } from './sandbox/caps.js';

/** An input's files, by their paths within it. */
export type Files = Record<string, Buffer>;

/** Gives the reason if it refuses the input or a part of it, and null if it reads it all. */
export type Reader = (files: Files) => Promise<string | null>;

export interface Case {
  reader: string;
  files: Files;
  /** In place of the usual ones. */
  deadlines?: Partial<Deadlines>;
}

export type Fault = 'crash' | 'unclear' | 'hang' | 'memory';

export type Outcome = { kind: 'read' } | { kind: 'refused' | Fault; detail: string };
