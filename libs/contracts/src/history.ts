const NAMES = {
  finding_id: 'string',
  table_namespace: 'string',
  table_name: 'string',
  keeper_namespace: 'string',
  keeper_name: 'string',
  confidence: 'string',
} as const;

/** Twinlake's own history in the lake: each table's folder and name, its key, and its columns with Spark's types. */
export const HISTORY_TABLES = {
  finding_events: {
    key: ['installation', 'sequence'],
    types: {
      installation: 'string',
      sequence: 'bigint',
      event_time: 'timestamp',
      event_type: 'string',
      ...NAMES,
      relation: 'string',
      next_step: 'string',
      resolution: 'string',
      removal_state: 'string',
      domain: 'string',
      layer: 'string',
      owners: 'array<string>',
      row_count: 'bigint',
      bytes: 'bigint',
      monthly_saving: 'double',
      currency: 'string',
      finding: 'string',
    },
  },
  decisions: {
    key: ['installation', 'serial'],
    types: {
      installation: 'string',
      serial: 'bigint',
      decided_at: 'timestamp',
      decided_by: 'string',
      via: 'string',
      action: 'string',
      reason: 'string',
      until: 'timestamp',
      ...NAMES,
      removal_id: 'string',
    },
  },
} as const;

export type HistoryTable = keyof typeof HISTORY_TABLES;
export type HistoryRow<Table extends HistoryTable> = Record<
  keyof (typeof HISTORY_TABLES)[Table]['types'],
  unknown
>;
