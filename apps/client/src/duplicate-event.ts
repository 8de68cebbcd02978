// Generated from the contracts by `npm run contracts`.

/**
 * A change of a finding, as a structured CloudEvents 1.0 object
 */
export interface DuplicateEvent {
  specversion: '1.0';
  /**
   * Counts from 1. An event keeps it however often it is delivered
   */
  id: string;
  /**
   * Names the database that holds the event
   */
  source: string;
  type:
    'twinlake.duplicate.detected' | 'twinlake.duplicate.updated' | 'twinlake.duplicate.resolved';
  /**
   * The finding's id
   */
  subject: string;
  time: string;
  datacontenttype: 'application/json';
  /**
   * Its W3C trace, where events are followed
   */
  traceparent?: string;
  data: Finding;
}
/**
 * A table that holds another table's data
 */
export interface Finding {
  /**
   * Derived from the table's earliest name, so it outlasts renames
   */
  id: string;
  /**
   * The redundant table
   */
  table: {
    namespace: string;
    name: string;
  };
  /**
   * The table that contains it
   */
  keeper: {
    namespace: string;
    name: string;
  };
  /**
   * A digest of both incarnations, to which a decision is bound
   */
  binding: string;
  confidence: 'suspected' | 'likely' | 'verified';
  relation: 'identical' | 'projection' | 'subset' | 'unknown';
  action: 'align' | 'verify' | 'repoint' | 'remove';
  reasons: string[];
  /**
   * 0 to 100. It orders findings, and is not a probability
   */
  score: number;
  /**
   * What the table costs. Null if neither its size nor a run time is known
   */
  saving: {
    currency: string;
    /**
     * Storage and compute together, for 30 days
     */
    monthly: number;
    storage: number | null;
    /**
     * The run time of the job that writes the table
     */
    compute: number | null;
  } | null;
  /**
   * Null until the rows have been looked at
   */
  check: {
    outcome: 'verified' | 'supported' | 'lagging' | 'unknown';
    reason: string;
    /**
     * Whether both tables are still at the snapshots that it names
     */
    fresh: boolean;
    /**
     * Null if one of the tables could not be opened
     */
    checkedAt: string | null;
    /**
     * duckdb or trino
     */
    engine: string | null;
    snapshots: {
      table: {
        /**
         * Iceberg's snapshot id or Delta's version. Empty for plain files
         */
        version: string;
        /**
         * A digest that changes with every write
         */
        id: string;
      };
      keeper: {
        /**
         * Iceberg's snapshot id or Delta's version. Empty for plain files
         */
        version: string;
        /**
         * A digest that changes with every write
         */
        id: string;
      };
    } | null;
    /**
     * Every name that the two had then
     */
    names: {
      table: {
        namespace: string;
        name: string;
      }[];
      keeper: {
        namespace: string;
        name: string;
      }[];
    } | null;
    rungs: {
      rung: 'files' | 'columns' | 'counts' | 'bounds' | 'sample' | 'exact';
      verdict: 'refuted' | 'supported' | 'unknown';
      /**
       * It names columns and counts, and never holds a value from a row
       */
      reason: string;
      /**
       * Bytes read for this rung
       */
      bytes: number;
      millis: number;
    }[];
    /**
     * Counts the table's rows that the keeper lacks
     */
    sql: string | null;
  } | null;
  /**
   * The columns that have another name in the keeper
   */
  mapping: {
    /**
     * A lower-cased leaf path of the table's
     */
    column: string;
    keeperColumn: string;
    /**
     * Over several steps, the weakest on the way
     */
    source: 'column-lineage' | 'sql' | 'spelling' | 'synonym';
  }[];
  /**
   * A language model's view, if one was asked
   */
  review: {
    /**
     * Whether the two serve one purpose. The last two leave the finding as it was
     */
    verdict: 'same' | 'different' | 'unsure' | 'failed';
    /**
     * The model's own words, which are untrusted, or why it failed
     */
    reason: string;
    model: string;
    reviewedAt: string;
  } | null;
  /**
   * Outlasts renames, but not a drop and re-creation. It is opaque
   */
  incarnation: string;
  owners: string[];
  domain: string | null;
  layer: string | null;
  /**
   * Number of leaf columns
   */
  columns: number;
  rows: number | null;
  bytes: number | null;
  keeperProfile: {
    /**
     * Outlasts renames, but not a drop and re-creation. It is opaque
     */
    incarnation: string;
    owners: string[];
    domain: string | null;
    layer: string | null;
    /**
     * Number of leaf columns
     */
    columns: number;
    rows: number | null;
    bytes: number | null;
  };
  lineage: {
    keeperIs: 'upstream' | 'sibling' | 'unrelated' | 'cycle' | 'downstream';
    /**
     * Edges on the path, or null if there is none or it has more than 20
     */
    steps: number | null;
    /**
     * In the direction of flow. For siblings: keeper, shared parent, table
     */
    path: {
      namespace: string;
      name: string;
    }[];
  };
  readers: {
    /**
     * Jobs that read the table within the readers' window
     */
    count: number;
    /**
     * The first 5 by name
     */
    jobs: {
      namespace: string;
      name: string;
    }[];
  };
  writers: {
    /**
     * Jobs that wrote the table within that window
     */
    count: number;
    /**
     * The first 5 by name
     */
    jobs: {
      namespace: string;
      name: string;
    }[];
  };
  /**
   * Tables that use its data files
   */
  borrowers: number;
  tags: {
    [k: string]: string;
  };
  /**
   * The one in force for this table and keeper
   */
  decision: {
    action: 'keep' | 'not-duplicate' | 'snooze' | 'align' | 'remove';
    by: string;
    reason: string | null;
    /**
     * Null for an exception in the configuration
     */
    at: string | null;
    /**
     * When the finding comes back
     */
    until: string | null;
  } | null;
  /**
   * The table's latest removal
   */
  removal: {
    id: string;
    state:
      | 'instructed'
      | 'pending'
      | 'quarantining'
      | 'quarantined'
      | 'dropping'
      | 'restoring'
      | 'dropped'
      | 'restored'
      | 'cancelled';
    /**
     * The end of the quarantine
     */
    dropAfter: string | null;
    /**
     * Why it was stopped or undone, or what it waits for
     */
    note: string | null;
  } | null;
  otherContainers: {
    /**
     * Other tables that could be the keeper, counted up to 20
     */
    count: number;
    /**
     * The best 5
     */
    tables: {
      namespace: string;
      name: string;
    }[];
  };
  /**
   * Why the finding closed. Only on a resolved finding
   */
  resolution?:
    | 'dropped'
    | 'superseded'
    | 'no-longer-contained'
    | 'kept'
    | 'not-duplicate'
    | 'snoozed'
    | 'reviewed';
  /**
   * The finding that takes the place of this one
   */
  supersededBy?: string;
}
