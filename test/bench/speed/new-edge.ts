import { randomUUID } from 'node:crypto';
import { DEFAULT_SETTINGS, type TableRef } from '@twinlake/contracts';
import { Engine } from '@twinlake/engine';
import fc from 'fast-check';
import { factsOf, lakeFile, sized, writesIn } from './lakes.js';
import { atMost, percentile, printMillis, shown, type Bench, type Target } from './target.js';

const WARM_UP = 500;
const EDGES = 3000;
/** The two lakes take turns, so that a change in the machine's speed falls on both. */
const TURN = 100;

async function loaded(file: string) {
  const engine = new Engine(DEFAULT_SETTINGS);
  const tables: TableRef[] = [];
  for await (const write of writesIn(file)) {
    const { namespace, name } = write.outputs[0];
    tables.push({ namespace, name });
    for (const fact of factsOf(write)) engine.add(fact);
  }
  engine.settle();

  /** A new job writes one of the two tables from the other, which is the older. */
  function timeEdge(shares: number[]): number {
    const places = shares.map((share) => Math.floor(share * tables.length)).sort((a, b) => a - b);
    const [inputs, outputs] = places.map((place) => [tables[place]]);
    const job = { namespace: 'notebook', name: randomUUID() };
    const run = { eventType: 'COMPLETE', eventTime: Date.now(), run: { runId: job.name } };
    const facts = factsOf({ ...run, job, inputs, outputs });
    const start = performance.now();
    engine.apply(facts);
    return performance.now() - start;
  }
  return { timeEdge, times: [] as number[] };
}

export async function benchNewEdge(bench: Bench): Promise<Target[]> {
  const [few, many] = [sized(bench, 100_000), sized(bench, 1_000_000)];
  const lakes = [
    await loaded(await lakeFile(bench, few)),
    await loaded(await lakeFile(bench, many)),
  ];
  console.log('\nOne new edge between two tables that are drawn at random');
  const share = fc.noBias(fc.nat(2 ** 30 - 1)).map((drawn) => drawn / 2 ** 30);
  const edges = fc.sample(fc.tuple(share, share), { seed: 1, numRuns: WARM_UP + EDGES });
  for (let start = 0; start < edges.length; start += TURN) {
    const turn = edges.slice(start, start + TURN);
    for (const { timeEdge, times } of lakes) times.push(...turn.map(timeEdge));
  }
  const [small, large] = lakes.map(({ times }) => times.slice(WARM_UP));
  printMillis({ [`${shown(few)} tables`]: small, [`${shown(many)} tables`]: large });
  const work = `new edge at ${shown(many)} tables, p99 beside ${shown(few)}`;
  return [atMost(work, percentile(large, 99) / percentile(small, 99), 3)];
}
