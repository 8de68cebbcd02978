import type { LineageGraph } from '../lineage/lineage-graph.js';
import type { ColumnSet } from '../schemas/column-set.js';
import type { Steps } from '../steps.js';
import type { Table } from '../tables/table.js';
import type { Candidate } from './candidate.js';

interface Visit {
  table: Table;
  order: number;
  /** The earliest unfinished visit that this one reaches. */
  low: number;
  nextParent: number;
  /** The generation that a twin would have here; once finished, just below here. */
  generation: number;
  finished: boolean;
}

/**
 * Sets `generation` and `cycle` on some members of a set. Every twin downstream of one of them
 * must be among them. The other members are trusted, which ends the search early.
 *
 * "Upstream first, else the more read" is not transitive, so it cannot sort twins. Generations make
 * it so. Tables on a cycle share one, which takes Tarjan's strongly connected components; the stack
 * is explicit because lineage can be deeper than the call stack.
 */
export function* gradeTwins(
  set: ColumnSet,
  twins: ReadonlySet<Candidate>,
  lineage: LineageGraph,
): Steps {
  const visits = new Map<Table, Visit>();
  const unfinished: Visit[] = [];
  const path: Visit[] = [];

  const enter = (table: Table): void => {
    const order = visits.size;
    const visit = { table, order, low: order, nextParent: 0, generation: 0, finished: false };
    visits.set(table, visit);
    unfinished.push(visit);
    path.push(visit);
    lineage.visits += 1;
  };

  for (const twin of twins) {
    yield;
    if (!visits.has(twin.table)) enter(twin.table);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const parent = visit.table.parents[visit.nextParent];
      if (!parent) {
        path.pop();
        if (visit.low === visit.order)
          finish(unfinished.splice(unfinished.lastIndexOf(visit)), set);
        continue;
      }

      const seen = visits.get(parent);
      if (parent.candidate?.set === set && !twins.has(parent.candidate)) {
        visit.generation = Math.max(visit.generation, parent.candidate.generation + 1);
      } else if (!seen) {
        // The same parent is looked at again when its visit returns.
        enter(parent);
        continue;
      } else if (seen.finished) {
        visit.generation = Math.max(visit.generation, seen.generation);
      } else {
        visit.low = Math.min(visit.low, seen.low);
      }
      visit.nextParent += 1;
    }
  }
}

function finish(component: readonly Visit[], set: ColumnSet): void {
  let generation = 0;
  const twins: Candidate[] = [];
  for (const visit of component) {
    generation = Math.max(generation, visit.generation);
    if (visit.table.candidate?.set === set) twins.push(visit.table.candidate);
  }
  for (const twin of twins) {
    twin.generation = generation;
    twin.cycle = twins.length > 1 ? twins : null;
  }
  for (const visit of component) {
    visit.finished = true;
    visit.generation = twins.length > 0 ? generation + 1 : generation;
  }
}
