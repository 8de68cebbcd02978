import type { Claim, Fact, RunFact } from '@twinlake/contracts';
import { eventHeader } from '@twinlake/openlineage';

const NAMESPACE = 'hive://lake';
const PRODUCER = 'https://producer.example';

/** An event, and what it means. The oracle's facts are written here, so they owe nothing to ingest. */
export interface Happening {
  /** Microseconds since 1970. No other event has the same, so it tells which facts are this one's. */
  at: number;
  event: object;
  facts: Fact[];
}

export interface Shape {
  name: string;
  columns: readonly string[];
}

const ref = (name: string) => ({ namespace: NAMESPACE, name });

function dataset({ name, columns }: Shape) {
  const fields = columns.map((column) => ({ name: column, type: 'string' }));
  return { ...ref(name), facets: { schema: { fields } } };
}

function schemaClaim({ columns }: Shape): Claim {
  return { kind: 'schema', origin: 'declared', columns, types: columns.map(() => 'string') };
}

function ofTable(at: number, given: { name: string; facets: object }, claim: Claim): Happening {
  return {
    at,
    event: {
      ...eventHeader(PRODUCER, 'DatasetEvent', new Date(at / 1000).toISOString()),
      dataset: given,
    },
    facts: [{ kind: 'table', at, table: ref(given.name), claims: [claim] }],
  };
}

export function declaration(at: number, table: Shape): Happening {
  return ofTable(at, dataset(table), schemaClaim(table));
}

export function drop(at: number, name: string): Happening {
  const lifecycleStateChange = { lifecycleStateChange: 'DROP' };
  const given = { ...ref(name), facets: { lifecycleStateChange } };
  return ofTable(at, given, { kind: 'drop' });
}

export function rename(at: number, from: string, to: string): Happening {
  const lifecycleStateChange = { lifecycleStateChange: 'RENAME', previousIdentifier: ref(from) };
  const given = { ...ref(to), facets: { lifecycleStateChange } };
  return ofTable(at, given, { kind: 'rename', from: ref(from) });
}

export interface Run {
  job: string;
  source: string;
  output: Shape;
}

/** The id of a run follows from the time of its end. */
function runEvent(eventType: string, at: number, end: number, { job, source, output }: Run) {
  return {
    ...eventHeader(PRODUCER, 'RunEvent', new Date(at / 1000).toISOString()),
    eventType,
    run: { runId: `00000000-0000-4000-8000-${(end / 1000).toString(16).padStart(12, '0')}` },
    job: { namespace: 'jobs', name: job },
    inputs: [ref(source)],
    outputs: [dataset(output)],
  };
}

/** A run that has only begun changes nothing. */
export function start(at: number, end: number, run: Run): Happening {
  return { at, event: runEvent('START', at, end, run), facts: [] };
}

export function completion(at: number, run: Run): Happening {
  const event = runEvent('COMPLETE', at, at, run);
  const table = ref(run.output.name);
  const ran: RunFact = {
    kind: 'run',
    at,
    run: event.run.runId,
    job: event.job,
    state: 'succeeded',
    streaming: false,
    inputs: [{ table: ref(run.source), claims: [] }],
    outputs: [{ table, claims: [] }],
  };
  // The oracle takes a schema only from a table's own fact, and expects distinct times.
  const wrote: Fact = { kind: 'table', at: at + 1, table, claims: [schemaClaim(run.output)] };
  return { at, event, facts: [ran, wrote] };
}
