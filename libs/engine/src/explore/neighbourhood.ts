import type { Graph } from '@twinlake/contracts/console';
import type { Direction, LineageGraph } from '../lineage/lineage-graph.js';
import { Drawing, type FindingOf } from './drawing.js';
import { firstOf } from './first.js';
import { compareNames, isKnown, type KnownTable } from './shape.js';

const MOST = { tables: 40, besideOne: 8 };

/** A table's ancestors and descendants, nearest first, as far as a picture can hold them. */
export function neighbourhood(
  table: KnownTable,
  depth: number,
  lineage: LineageGraph,
  findingOf: FindingOf,
): Graph {
  const drawing = new Drawing(lineage, findingOf);
  drawing.add(table, 'subject');
  const queue = (['up', 'down'] as Direction[]).map((way) => ({ from: table, way, steps: 1 }));
  for (const { from, way, steps } of queue) {
    const unseen = lineage.neighbours(from, way).filter((other) => !drawing.has(other));
    const room = Math.min(MOST.besideOne, MOST.tables - drawing.size);
    for (const next of firstOf(unseen.filter(isKnown), room, compareNames)) {
      drawing.add(next);
      if (steps < depth) queue.push({ from: next, way, steps: steps + 1 });
    }
  }
  return drawing.graph();
}
