import { compareRefs, type JobRef } from '@twinlake/contracts';
import type { Graph } from '@twinlake/contracts/console';
import type { Lake } from '../lake.js';
import type { LineageGraph } from '../lineage/lineage-graph.js';
import { shortestPath } from '../lineage/path.js';
import { kinshipOf } from '../stages/ltp.js';
import { readersOf } from '../tables/stranded.js';
import { Drawing, type FindingOf } from './drawing.js';
import { firstOf } from './first.js';
import { compareNames, isKnown, type KnownTable } from './shape.js';

const MOST = { parents: 3, twins: 5, jobs: 6, children: 6 };

export interface Cast {
  table: KnownTable;
  keeper: KnownTable;
  twins: readonly KnownTable[];
}

/** The lineage between a table and its keeper, its twins, and what a removal of it would break. */
export function pairGraph({ table, keeper, twins }: Cast, lake: Lake, findingOf: FindingOf): Graph {
  const { lineage } = lake;
  const drawing = new Drawing(lineage, findingOf);
  drawing.add(keeper, 'keeper');
  drawing.add(table, 'subject');
  for (const twin of twins.slice(0, MOST.twins)) drawing.add(twin, 'twin');

  const live = lineage.neighbours(table, 'down').filter(isKnown);
  const children = firstOf(
    live.filter(({ profile }) => profile.live),
    MOST.children,
    compareNames,
  );
  for (const child of children) drawing.add(child, 'reader');
  drawPath(table, keeper, lineage, drawing);

  const jobs = readersOf(table, lake.catalog.windowStart).all();
  for (const job of firstOf(jobs, MOST.jobs, compareRefs)) {
    const outputs = children.filter((child) => isWrittenBy(child, job));
    drawing.addReader(job, table, outputs);
  }
  return drawing.graph();
}

function drawPath(
  table: KnownTable,
  keeper: KnownTable,
  lineage: LineageGraph,
  drawing: Drawing,
): void {
  const kinship = kinshipOf(table, keeper, lineage);
  if (!kinship || kinship === 'unrelated') return;
  if (kinship === 'sibling') {
    const parents = lineage.sharedParents(table, keeper).filter(isKnown);
    for (const parent of firstOf(parents, MOST.parents, compareNames)) drawing.add(parent);
    return;
  }
  const [from, to] = kinship === 'downstream' ? [table, keeper] : [keeper, table];
  const path = shortestPath(from, to, lineage);
  if (!path) drawing.addDistantEdge(from, to);
  for (const step of path?.filter(isKnown) ?? []) drawing.add(step);
}

function isWrittenBy({ profile }: KnownTable, job: JobRef): boolean {
  return profile.sources.some(
    ({ statement }) => statement.kind === 'read' && compareRefs(statement.job, job) === 0,
  );
}
