import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { DEFAULT_SETTINGS, type TableRef } from '@twinlake/contracts';
import { Engine } from '@twinlake/engine';
import fc from 'fast-check';
import { factsOf, lakeFile, sized, writesIn } from './lakes.js';
import { atMost, percentile, printMillis, shown, type Bench, type Target } from './target.js';

const WARM_UP = 500;
const EDGES = 3000;

/** For each edge, a new job writes one of two tables from the other, which is the older. */
async function timeEdges(file: string): Promise<number[]> {
  const engine = new Engine(DEFAULT_SETTINGS);
  const tables: TableRef[] = [];
  for await (const write of writesIn(file)) {
    const { namespace, name } = write.outputs[0];
    tables.push({ namespace, name });
    for (const fact of factsOf(write)) engine.add(fact);
  }
  engine.settle();

  const place = fc.noBias(fc.nat(tables.length - 1));
  const pair = fc.uniqueArray(place, { minLength: 2, maxLength: 2 });
  const edges = fc
    .sample(pair, { seed: 1, numRuns: WARM_UP + EDGES })
    .map((places) => places.sort((a, b) => a - b).map((at) => tables[at]));
  const times = edges.map(([source, target]) => {
    const job = { namespace: 'notebook', name: randomUUID() };
    const run = { eventType: 'COMPLETE', eventTime: Date.now(), run: { runId: job.name } };
    const facts = factsOf({ ...run, job, inputs: [source], outputs: [target] });
    const start = performance.now();
    engine.apply(facts);
    return performance.now() - start;
  });

  const missing = new Set(edges.map(([source, target]) => `${source.name} ${target.name}`));
  for (const { name, upstream } of engine.tables()) {
    for (const parent of upstream) missing.delete(`${parent.name} ${name}`);
  }
  assert.equal(missing.size, 0, 'Some edges were not added');
  return times.slice(WARM_UP);
}

export async function benchNewEdge(bench: Bench): Promise<Target[]> {
  const [few, many] = [sized(bench, 100_000), sized(bench, 1_000_000)];
  console.log('\nOne new edge between two tables that are drawn at random');
  // The small lake is first, so that it never waits for a collection of the large one's heap.
  const small = await timeEdges(await lakeFile(bench, few));
  const large = await timeEdges(await lakeFile(bench, many));
  printMillis({ [`${shown(few)} tables`]: small, [`${shown(many)} tables`]: large });
  const work = `new edge at ${shown(many)} tables, p99 beside ${shown(few)}`;
  return [atMost(work, percentile(large, 99) / percentile(small, 99), 3)];
}
