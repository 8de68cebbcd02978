import { compareKeys, type Table } from '../tables/table.js';
import type { LineageGraph } from './lineage-graph.js';

export const LONGEST_PATH = 20;

/**
 * The shortest path from an ancestor down to a table, or null if it has over `LONGEST_PATH` edges.
 * Ties go by key, so the order in which edges arrived does not show.
 */
export function shortestPath(ancestor: Table, table: Table, lineage: LineageGraph): Table[] | null {
  const towardsTable = new Map<Table, Table | null>([[table, null]]);
  let level = [table];
  for (let steps = 1; steps <= LONGEST_PATH; steps += 1) {
    // Asking for the last edge spares listing the parents of a union of thousands.
    const first = level.sort(compareKeys).find((child) => lineage.isParent(ancestor, child));
    if (first) return [ancestor, ...follow(first, towardsTable)];

    const next: Table[] = [];
    for (const child of level) {
      for (const parent of child.parents) {
        if (towardsTable.has(parent)) continue;
        towardsTable.set(parent, child);
        next.push(parent);
      }
    }
    level = next;
  }
  return null;
}

function* follow(start: Table, next: ReadonlyMap<Table, Table | null>): Iterable<Table> {
  for (let step: Table | null | undefined = start; step; step = next.get(step)) yield step;
}
