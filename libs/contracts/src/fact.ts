import type { Check, Retry } from './check.js';
import type { Decision, RemovalStatus } from './decision.js';
import type { Derivation, SqlDerivation } from './derivation.js';
import type { CodeClaim, NotesClaim, Review } from './review.js';
import type { DatasetType, JobRef, TableRef } from './table.js';

/** When something happened, by its source's clock. */
export interface Stamp {
  /** Whole microseconds since 1970, UTC. */
  at: number;
  /** Orders equal times: the source's own sequence, or the nanoseconds that `at` leaves out. */
  seq?: number;
}

/**
 * Where a list of columns came from. `declared` (a write, DDL or a catalog) is the whole table.
 * `read` (a job's input) may be a projection. `partial` (dbt's documented columns) proves nothing.
 */
export type SchemaOrigin = 'declared' | 'read' | 'partial';

/** What a look at the table's own metadata found. */
export interface SnapshotClaim {
  kind: 'snapshot';
  /** Null if the table could not be read. `problem` then says why. */
  id: string | null;
  problem?: string;
  /** Digests of columns' lowest and highest values. Tables that share rare ones may be copies. */
  marks: readonly string[];
  /** The places outside its own folder in which it has data files. */
  borrows: readonly TableRef[];
  /** Its `owner` property. */
  owner?: string;
  retry?: Retry;
}

/** One thing said about a table. A later claim of the same kind replaces an earlier one whole. */
export type Claim =
  | { kind: 'seen' }
  /** Lower-cased leaf paths, with each one's type or ''. No columns means that none are known. */
  | { kind: 'schema'; origin: SchemaOrigin; columns: readonly string[]; types: readonly string[] }
  | { kind: 'type'; type: DatasetType | null }
  /** The table's own outrank its job's. A catalog's come last, as they are often a service's account. */
  | {
      kind: 'owners';
      origin: 'table' | 'job' | 'catalog';
      catalog?: string;
      owners: readonly string[];
    }
  /** Keys are lower-cased. Those of each catalog, known by its namespace, stand beside those of events. */
  | { kind: 'tags'; catalog?: string; tags: Readonly<Record<string, string>> }
  /** A catalog's name for the table's present state. Another one means that it was written. */
  | { kind: 'version'; catalog: string; id: string }
  /** The size of the whole table. */
  | { kind: 'size'; rows: number | null; bytes: number | null }
  | SnapshotClaim
  | NotesClaim
  | CodeClaim
  /** Another name of the same table. Linking a catalog name to a new location moves the table. */
  | { kind: 'alias'; alias: TableRef }
  | { kind: 'rename'; from: TableRef }
  | { kind: 'drop' };

/** Claims about one table that hold whatever becomes of any run. */
export interface TableFact extends Stamp {
  kind: 'table';
  table: TableRef;
  claims: readonly Claim[];
  /** It tells how a crawl found the table, and not of a change. What is known already need not be kept. */
  listed?: true;
}

/** Which tables a complete crawl found, among the names of one range. It amounts to drops of the others. */
export interface CensusFact extends Stamp {
  kind: 'census';
  namespace: string;
  /** A name is this, a database, a dot and a table. */
  prefix: string;
  /** Null is every database, gone ones too. */
  databases: readonly string[] | null;
  /** Whether a database's name may have dots. */
  isNested: boolean;
  hasViews: boolean;
  /** The range is from the first up to but not including the second, by `censusKey`. Null is open. */
  from: string | null;
  to: string | null;
  names: readonly string[];
}

/** What orders the names of a census, and tells them apart. */
export function censusKey(name: string): string {
  return name.trim().toLowerCase().replace(/[`"]/g, '');
}

export interface RunInput {
  table: TableRef;
  claims: readonly Claim[];
}

export interface RunOutput extends RunInput {
  /** Sources that the producer states outright. An empty list means that there are none. */
  sources?: readonly TableRef[];
  /** The datasets named by the output's column lineage. */
  columnSources?: readonly TableRef[];
  /** What its column lineage says of how it is made. */
  derivation?: Derivation<TableRef>;
  /** `replace`: afterwards the table holds only what this run wrote. `metadata`: no row changed. */
  effect?: 'replace' | 'metadata';
  /** What this run has written so far. It is the table's size only after a `replace`. */
  written?: { rows: number | null; bytes: number | null };
}

/**
 * What one event says about a run. The engine pools these by `run`, and applies them once the run
 * has succeeded, or at once if it is streaming. Anything left out means "nothing said".
 */
export interface RunFact extends Stamp {
  kind: 'run';
  /** Null for lineage that is declared without a run. It applies at once, and writes no rows. */
  run: string | null;
  job: JobRef;
  /** `stated`: the event has no run state, and counts as a success unless the run fails. */
  state: 'running' | 'stated' | 'succeeded' | 'failed';
  streaming: boolean;
  /** The job's owners, who stand in for those of an output that has none. */
  owners?: readonly string[];
  /** The statements of the job's SQL that give rows to a table. Empty if it has SQL that cannot be read. */
  sql?: readonly SqlDerivation[];
  inputs: readonly RunInput[];
  outputs: readonly RunOutput[];
}

/** A check's result. Its stamp and `container.at` tell which tables the two names meant. */
export interface CheckFact extends Stamp {
  kind: 'check';
  table: TableRef;
  container: { table: TableRef; at: number };
  check: Check;
}

/** A model's review of a pair. It is dated as a check is. */
export interface ReviewFact extends Stamp {
  kind: 'review';
  table: TableRef;
  container: { table: TableRef; at: number };
  review: Review;
}

/** An entry of the audit log. It names incarnations and not a time, so no clock or rename misplaces it. */
export interface DecisionFact {
  kind: 'decision';
  /** Its place in the audit log. The higher one is the later word. */
  serial: number;
  table: string;
  keeper: string;
  /** Null takes back the one in force. Left out, it stays. */
  decision?: Decision | null;
  removal?: RemovalStatus;
}

/** The time at which the facts that follow were received. It only decides what is forgotten. */
export interface ClockFact {
  kind: 'clock';
  /** Microseconds since 1970, UTC. */
  at: number;
}

export type Fact =
  TableFact | RunFact | CensusFact | CheckFact | ReviewFact | DecisionFact | ClockFact;

export const MICROS_PER_DAY = 86_400_000_000;
