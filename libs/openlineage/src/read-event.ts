import {
  LIMITS,
  type Claim,
  type Fact,
  type RunFact,
  type RunInput,
  type RunOutput,
  type Stamp,
  type TableFact,
  type TableRef,
} from '@twinlake/contracts';
import { asCrawled } from './crawl-facets.js';
import { DatasetReader } from './dataset.js';
import { readOwners } from './description-facets.js';
import { countEdges, limitEdges } from './edge-limit.js';
import { envelopeSchema, type Envelope } from './envelope.js';
import { readEventTime } from './event-time.js';
import { Facets, keyword } from './facet.js';
import { readJobLineage } from './lineage-facet.js';
import { mergeMentions } from './merge-mentions.js';
import { TOO_DEEP_PROBLEM, nestsDeeper } from './nesting.js';
import { producerOf } from './producer.js';
import { Refusal, check, isAbsent, isRecord, quoted, readList, within } from './refusal.js';
import { withSequence } from './sequence-facet.js';
import { readSqlFacet } from './sql-facet.js';

export type Reading = { ok: true; facts: Fact[] } | { ok: false; reason: string };

/** Turns one OpenLineage event into facts, or says why it cannot. It keeps no state. */
export function readEvent(event: unknown, nowMillis: number): Reading {
  try {
    return { ok: true, facts: factsOf(event, nowMillis) };
  } catch (error) {
    return {
      ok: false,
      reason: error instanceof Refusal ? error.reason : 'the event cannot be read',
    };
  }
}

function factsOf(event: unknown, nowMillis: number): Fact[] {
  if (!isRecord(event)) throw new Refusal('must be a JSON object');
  if (nestsDeeper(event, LIMITS.nesting)) throw new Refusal(TOO_DEEP_PROBLEM);
  const envelope = check(envelopeSchema, event);
  const { job, run, dataset } = envelope;
  if (!job && isAbsent(dataset)) {
    throw new Refusal(
      run
        ? 'has a run but no job'
        : 'is not an OpenLineage event: it has neither a job nor a dataset',
    );
  }
  const stamp = within('eventTime', () => readEventTime(envelope.eventTime, nowMillis));
  const jobFacets = within('job', () => new Facets('facets', job?.facets));
  const producer = producerOf(envelope, jobFacets);
  const datasets = new DatasetReader(producer);

  const facts: Fact[] = isAbsent(dataset) ? [] : readDataset(dataset, datasets, stamp);
  if (job) {
    const jobRef = { namespace: job.namespace, name: job.name };
    const fact: RunFact = {
      kind: 'run',
      ...stamp,
      run: run ? runIdOf(run.runId, jobRef) : null,
      job: jobRef,
      state: stateOf(envelope),
      streaming: producer.streaming,
      ...readFlow(envelope, jobRef, jobFacets, datasets),
    };
    const owners = jobFacets.lenient('ownership', readOwners);
    if (owners) fact.owners = owners;
    const sql = jobFacets.lenient('sql', (facet) =>
      readSqlFacet(facet, producer, [...fact.inputs, ...fact.outputs]),
    );
    if (sql) fact.sql = sql;
    facts.push(fact);
    // A table fact holds whatever becomes of the run, so it waits for an event that takes effect.
    if (fact.state === 'failed' || (fact.state === 'running' && !fact.streaming)) return facts;
  }
  return facts.concat(datasets.sharedLocations.flatMap((group) => joinLocations(group, stamp)));
}

function readDataset(dataset: unknown, datasets: DatasetReader, stamp: Stamp): Fact[] {
  const facts = declare(
    within('dataset', () => datasets.declared(dataset)),
    within('dataset', () => withSequence(stamp, dataset)),
  );
  return within('dataset', () => asCrawled(facts, stamp, dataset));
}

/** OTHER adds to a run without ending it. */
const STATES = new Map<string, RunFact['state']>([
  ['', 'stated'],
  ['START', 'running'],
  ['RUNNING', 'running'],
  ['OTHER', 'running'],
  ['COMPLETE', 'succeeded'],
  ['FAIL', 'failed'],
  ['ABORT', 'failed'],
]);

function stateOf({ eventType, run }: Envelope): RunFact['state'] {
  const state = STATES.get(keyword(eventType));
  if (!state) {
    const problem = `${quoted(eventType ?? '')} is not START, RUNNING, COMPLETE, ABORT, FAIL or OTHER`;
    throw new Refusal(problem, ['eventType']);
  }
  return run || state === 'failed' ? state : 'stated';
}

const UUID = /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i;

/** An id that is no UUID, such as a counter or a date, tells apart only the runs of one job. */
function runIdOf(id: string, job: TableRef): string {
  return UUID.test(id) ? id.toLowerCase() : JSON.stringify([job.namespace, job.name, id]);
}

function readFlow(
  envelope: Envelope,
  job: TableRef,
  jobFacets: Facets,
  datasets: DatasetReader,
): Pick<RunFact, 'inputs' | 'outputs'> {
  let inputs = readList('inputs', envelope.inputs, (input) => datasets.input(input));
  let outputs = readList('outputs', envelope.outputs, (output) => datasets.output(output));
  const lineage = within('job', () =>
    jobFacets.strict('lineage', (facet) =>
      readJobLineage(
        facet,
        job,
        inputs.map((input) => input.table),
      ),
    ),
  );
  if (lineage) {
    inputs = inputs.concat(lineage.inputs.map(bare));
    outputs = outputs.concat(lineage.outputs);
  }
  const flow = { inputs: mergeMentions(inputs), outputs: mergeMentions(outputs) };
  limitEdges(countEdges(flow.inputs, flow.outputs));
  doubtUnexplainedInputs(flow.inputs, flow.outputs);
  return flow;
}

/** A producer that reports only where values come from is silent about a table that is joined. */
function doubtUnexplainedInputs(inputs: RunInput[], [output, another]: RunOutput[]): void {
  const derivation = output?.derivation;
  if (!output || another || derivation?.rows !== 'selected' || derivation.filter) return;
  if ((output.sources ?? inputs).length < 2) return;
  const columns = derivation.columns.filter((column) => 'from' in column && column.from === null);
  output.derivation = { rows: 'unknown', source: null, columns, filter: null };
}

/** A DatasetEvent has no job, so its lineage is that of a job named after the dataset. */
function declare(
  { table, claims, sources, columnSources, derivation, effect, written }: RunOutput,
  stamp: Stamp,
): Fact[] {
  const all: Claim[] = [...claims];
  if (effect === 'replace' && written) all.push({ kind: 'size', ...written });
  else if (effect === 'replace' && !all.some(datesRows)) all.push(UNKNOWN_SIZE);
  if (all.length === 0) all.push({ kind: 'seen' });
  const fact: TableFact = { kind: 'table', ...stamp, table, claims: all };

  const parents = sources ?? columnSources;
  if (!parents) return [fact];
  limitEdges(parents.length);
  const lineage: RunFact = {
    kind: 'run',
    ...stamp,
    run: null,
    job: table,
    state: 'stated',
    streaming: false,
    inputs: parents.map(bare),
    outputs: [{ table, claims: [], sources: parents, ...(derivation && { derivation }) }],
  };
  return [fact, lineage];
}

const UNKNOWN_SIZE: Claim = { kind: 'size', rows: null, bytes: null };

/** Whether the claim outdates what was known of the rows, as any overwrite must. */
function datesRows(claim: Claim): boolean {
  return claim.kind === 'size' || (claim.kind === 'schema' && claim.origin === 'declared');
}

function joinLocations([first, ...others]: TableRef[], stamp: Stamp): TableFact[] {
  if (!first) return [];
  const claims = others.map((alias): Claim => ({ kind: 'alias', alias }));
  return [{ kind: 'table', ...stamp, table: first, claims }];
}

function bare(table: TableRef): RunInput {
  return { table, claims: [] };
}
