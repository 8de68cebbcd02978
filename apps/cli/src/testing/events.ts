import { randomUUID } from 'node:crypto';

export const COLUMNS = 'id customer amount placed';

function dataset(name: string, columns: string | null = COLUMNS, facets = {}) {
  const schema = columns && {
    fields: columns.split(' ').map((one) => ({ name: one, type: 'int' })),
  };
  return { namespace: 'hive://lake', name, facets: { ...(schema && { schema }), ...facets } };
}

export function declared(name: string, columns = COLUMNS, facets = {}) {
  return { eventTime: '2025-06-01T00:00:00Z', dataset: dataset(name, columns, facets) };
}

export function built(name: string, from: string, columns: string | null = COLUMNS, more = {}) {
  const { sql, facets, ...rest } = more as { sql?: string; facets?: object };
  return {
    eventTime: '2025-06-02T00:00:00Z',
    eventType: 'COMPLETE',
    run: { runId: randomUUID() },
    job: { namespace: 'etl', name: `build ${name}`, facets: sql ? { sql: { query: sql } } : {} },
    inputs: [dataset(from, null)],
    outputs: [dataset(name, columns, facets)],
    ...rest,
  };
}
