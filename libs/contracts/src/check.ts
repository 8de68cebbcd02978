import { z } from 'zod';
import type { Mapping } from './mapping.js';
import { rungSchema } from './rung.js';
import type { TableRef } from './table.js';

export const RELATIONS = ['identical', 'projection', 'subset', 'unknown'] as const;

const tableRef = z.object({ namespace: z.string(), name: z.string() });

const snapshotName = z.object({
  version: z.string().describe("Iceberg's snapshot id or Delta's version. Empty for plain files"),
  id: z.string().describe('A digest that changes with every write'),
});

/**
 * `supported`: a sample agrees, and the exact check was beyond the budget. `lagging`: the table was
 * once proved, and differs now that the container has been written after it.
 */
const OUTCOMES = ['verified', 'supported', 'lagging', 'refuted', 'unknown'] as const;

/** What a finding shows of the check of its table against its keeper. */
export const shownCheckSchema = z.object({
  outcome: z.enum(OUTCOMES).exclude(['refuted']),
  reason: z.string(),
  fresh: z.boolean().describe('Whether both tables are still at the snapshots that it names'),
  checkedAt: z.string().nullable().describe('Null if one of the tables could not be opened'),
  engine: z.string().nullable().describe('duckdb or trino'),
  snapshots: z.object({ table: snapshotName, keeper: snapshotName }).nullable(),
  names: z
    .object({ table: z.array(tableRef), keeper: z.array(tableRef) })
    .nullable()
    .describe('Every name that the two had then'),
  rungs: z.array(rungSchema),
  sql: z.string().nullable().describe("Counts the table's rows that the keeper lacks"),
});

export type ShownCheck = z.infer<typeof shownCheckSchema>;
export type SnapshotName = z.infer<typeof snapshotName>;

/** When to try again although no table has changed, and how many tries in a row have failed. */
export interface Retry {
  /** Milliseconds since 1970, UTC. */
  at: number;
  failures: number;
}

/** The result of checking one direction of a pair. It holds for these two snapshots alone. */
export interface Check extends Pick<ShownCheck, 'reason' | 'engine' | 'names' | 'rungs' | 'sql'> {
  outcome: (typeof OUTCOMES)[number];
  relation: (typeof RELATIONS)[number];
  checkedAt: string;
  snapshots: { table: SnapshotName; keeper: SnapshotName };
  /** The columns that were compared under other names. Left out if there were none. */
  mapping?: Mapping;
  /** Whether the pair has been verified, now or earlier, and not refuted since. */
  wasProved: boolean;
  /** Milliseconds since 1970. A write before then does not bring a new check forward. */
  restUntil: number;
  retry: Retry | null;
}

/** A table that the verifier is asked to read. */
export interface Subject {
  /** The name to give in facts about it. */
  ref: TableRef;
  /** Every name that it holds, from which an engine chooses. */
  names: readonly TableRef[];
  /**
   * The time to give those facts: just after the table's last known change. So every write that the
   * engine hears of later outdates them, whatever the producer's and the verifier's clocks say.
   */
  asOf: number;
  /** Where it was last seen to have files of other tables. A look that fails repeats this. */
  borrows: readonly TableRef[];
  /** Looks at it that have failed in a row. */
  failures: number;
}

/** The next thing to find out about a table. Each table has at most one. */
export interface CheckRequest {
  /** The expected monthly saving. The highest goes first. */
  priority: number;
  /** Milliseconds since 1970, UTC. */
  notBefore: number;
  /** Whether it repeats something that failed, which a new configuration may have mended. */
  isRetry: boolean;
  table: Subject;
  /** Null asks only for a look at the table's metadata. */
  container: Subject | null;
  /** The columns to compare under other names. Left out if there are none. */
  mapping?: Mapping;
  /** The pair's last result that was not unknown. */
  previous: Check | null;
  /** Checks of the pair that have failed in a row. */
  failures: number;
  /** A person has asked, so the rows are read even if `previous` still holds. */
  isAsked?: true;
}

/** A table's request as it is now, under a key that stands for the table. */
export interface RequestChange {
  key: string;
  request: CheckRequest | null;
}
