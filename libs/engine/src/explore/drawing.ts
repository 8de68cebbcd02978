import type { Finding, JobRef } from '@twinlake/contracts';
import type { Graph, GraphNode } from '@twinlake/contracts/console';
import { plain } from '../findings/describe.js';
import type { Direction, LineageGraph } from '../lineage/lineage-graph.js';
import type { Table } from '../tables/table.js';
import { openId, type KnownTable } from './shape.js';

export type FindingOf = (table: Table) => Finding | null;

/** A few dozen tables and jobs, to be drawn with every edge between them. */
export class Drawing {
  private readonly tables = new Map<Table, GraphNode>();
  private readonly jobs: GraphNode[] = [];
  private readonly edges: Graph['edges'] = [];
  /** Edges of the lineage that are drawn through a job. */
  private readonly detours = new Set<string>();

  constructor(
    private readonly lineage: LineageGraph,
    private readonly findingOf: FindingOf,
  ) {}

  get size(): number {
    return this.tables.size;
  }

  has(table: Table): boolean {
    return this.tables.has(table);
  }

  /** A table keeps the role with which it was first added. */
  add(table: KnownTable, role: GraphNode['role'] = null): string {
    const { ref, live, type } = table.profile;
    const node = this.tables.get(table) ?? {
      id: `t${this.tables.size}`,
      ...plain(ref),
      kind: live ? type : 'dropped',
      role,
      hasFinding: openId(this.findingOf(table)) !== null,
      more: { upstream: 0, downstream: 0 },
    };
    this.tables.set(table, node);
    return node.id;
  }

  addReader(job: JobRef, input: KnownTable, outputs: readonly KnownTable[]): void {
    const [id, from] = [`j${this.jobs.length}`, this.add(input)];
    const more = { upstream: 0, downstream: 0 };
    this.jobs.push({ id, ...plain(job), kind: 'job', role: 'reader', hasFinding: false, more });
    this.edges.push({ from, to: id, kind: 'direct' });
    // Tables that feed each other keep their one edge.
    for (const output of outputs.filter((table) => !this.lineage.isParent(table, input))) {
      const to = this.add(output);
      this.edges.push({ from: id, to, kind: 'direct' });
      this.detours.add(`${from} ${to}`);
    }
  }

  addDistantEdge(from: KnownTable, to: KnownTable): void {
    this.edges.push({ from: this.add(from), to: this.add(to), kind: 'distant' });
  }

  graph(): Graph {
    const { lineage } = this;
    const tables = [...this.tables];
    const edges = tables.flatMap(([parent, { id: from }], place) =>
      tables.flatMap(([child, { id: to }], otherPlace): Graph['edges'] => {
        if (!lineage.isParent(parent, child) || this.detours.has(`${from} ${to}`)) return [];
        if (!lineage.isParent(child, parent)) return [{ from, to, kind: 'direct' }];
        return place < otherPlace ? [{ from, to, kind: 'mutual' }] : [];
      }),
    );
    const hidden = (table: Table, direction: Direction): number =>
      lineage.neighbours(table, direction).filter((other) => !this.has(other)).length;
    const nodes = tables.map(([table, node]) => ({
      ...node,
      more: { upstream: hidden(table, 'up'), downstream: hidden(table, 'down') },
    }));
    return { nodes: [...nodes, ...this.jobs], edges: [...edges, ...this.edges] };
  }
}
