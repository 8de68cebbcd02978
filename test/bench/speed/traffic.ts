import { randomUUID } from 'node:crypto';
import { DEFAULT_SETTINGS } from '@twinlake/contracts';
import { Engine } from '@twinlake/engine';
import { factsOf, type Write } from './lakes.js';

/** One event in this many writes a new copy. The others rerun a job. */
const COPY_EVERY = 10;
export const COPY_MARK = '_live_';
/** Consecutive events are this many tables apart, so that they spread over the lake. */
const STRIDE = 7919;

export interface Outgoing {
  value: string;
  /** The name under which its outcome is reported, if it has one. */
  awaited?: string;
}

/** Made beforehand, so that making it costs the measurement nothing. */
export function traffic(writes: Write[], count: number): Outgoing[] {
  const copyable = possibleKeepers(writes);
  const start = Date.now() - count;
  return Array.from({ length: count }, (_, index) => {
    const run = { run: { runId: randomUUID() }, eventTime: new Date(start + index).toISOString() };
    if (index % COPY_EVERY !== 0) {
      const write = writes[(index * STRIDE) % writes.length];
      return { value: JSON.stringify({ ...withMoreRows(write, index), ...run }) };
    }
    const original = copyable[((index / COPY_EVERY) * STRIDE) % copyable.length];
    const copy = copyOf(original, `${COPY_MARK}${index}`);
    return { value: JSON.stringify({ ...copy, ...run }), awaited: copy.outputs[0].name };
  });
}

/** A copy of a template's table, or of a duplicate, may rightly have no finding to be timed by. */
function possibleKeepers(writes: Write[]): Write[] {
  const found = new Engine(DEFAULT_SETTINGS).apply(writes.flatMap(factsOf));
  const duplicates = new Set(found.map(({ finding }) => finding.table.name));
  const schemaOf = ({ outputs }: Write) => JSON.stringify(outputs[0].facets.schema);
  const uses = new Map<string, number>();
  for (const schema of writes.map(schemaOf)) uses.set(schema, (uses.get(schema) ?? 0) + 1);
  return writes.filter(
    (write) => uses.get(schemaOf(write)) === 1 && !duplicates.has(write.outputs[0].name),
  );
}

function withMoreRows(write: Write, rows: number): Write {
  const rerun = structuredClone(write);
  rerun.outputs[0].outputFacets.outputStatistics.rowCount += rows;
  return rerun;
}

function copyOf(write: Write, suffix: string) {
  const [original] = write.outputs;
  const name = `${original.name}${suffix}`;
  return {
    ...write,
    job: { namespace: 'notebook', name: `build_${name}` },
    inputs: [{ namespace: original.namespace, name: original.name }],
    outputs: [{ ...original, name }],
  };
}
