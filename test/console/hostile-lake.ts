import { randomUUID } from 'node:crypto';

export const MARKUP = '<img src=x onerror=alert(1)></style><script>alert(2)</script>"&amp;';
export const LONG = 'w'.repeat(500);

/** A table, its copy and a reader, with markup and great length in every name. */
export function hostileLake() {
  const named = (start: string) => `${start}${MARKUP}%2F#?${LONG}`;
  const columns = [named('c'), ...Array.from({ length: 9999 }, (_, place) => `column_${place}`)];
  const facets = {
    schema: { fields: columns.map((name, place) => ({ name, type: place ? 'int' : named('t') })) },
    ownership: { owners: [{ name: named('owner') }] },
    tags: { tags: [{ key: 'domain', value: named('domain') }] },
  };
  const table = (name: string) => ({ namespace: `hive://${LONG}`, name: named(name) });
  const run = (job: string, inputs: object[], outputs: object[]) => ({
    eventType: 'COMPLETE',
    eventTime: '2026-01-01T00:00:00Z',
    run: { runId: randomUUID() },
    job: { namespace: 'jobs', name: named(job) },
    inputs,
    outputs,
  });
  return [
    run('load', [], [{ ...table('keeper'), facets }]),
    run('copy', [table('keeper')], [{ ...table('copy'), facets }]),
    run('read', [table('copy')], []),
  ];
}
