import { appended, NONE } from '../lists.js';
import type { Table } from '../tables/table.js';

export type Direction = 'up' | 'down';

/** What a walk does after visiting a table: go past it, go no further that way, or end. */
export type Step = 'pass' | 'prune' | 'stop';

/** A list this short is searched, or copied to add to it. */
const SHORT = 16;

/** The visits after which a search for a few tables turns to look from their end. */
const NEAR = 256;

/**
 * Which table is built from which. It has no self-loops, but it may have longer cycles. The edges are
 * lists on the tables themselves, since a million nodes of a graph library take over a gigabyte.
 */
export class LineageGraph {
  /** Tables that walks have visited: a measure of work that does not depend on the machine. */
  visits = 0;
  /** The parents of the tables that have many. */
  private readonly unions = new Map<Table, ReadonlySet<Table>>();
  /** Children that have left a table. Its list is tidied when it is next read, once for them all. */
  private readonly departed = new Map<Table, Set<Table>>();
  private mark = 0;

  /** Replaces a table's parents, and returns those that came or went. */
  setParents(table: Table, parents: ReadonlySet<Table>): Table[] {
    const gone = table.parents.filter((parent) => !parents.has(parent));
    if (gone.length === 0 && parents.size === table.parents.length) return gone;
    const all = [...parents];
    const come = all.filter((parent) => !this.isParent(parent, table));
    for (const parent of gone) this.part(parent, table);
    for (const parent of come) this.adopt(parent, table);

    if (all.length > SHORT) this.unions.set(table, parents);
    else if (table.parents.length > SHORT) this.unions.delete(table);
    table.parents = all;
    return gone.concat(come);
  }

  isParent(parent: Table, child: Table): boolean {
    const union = child.parents.length > SHORT ? this.unions.get(child) : undefined;
    return union ? union.has(parent) : child.parents.includes(parent);
  }

  hasEdges(table: Table): boolean {
    return table.parents.length > 0 || this.childCount(table) > 0;
  }

  childCount(table: Table): number {
    const departed = this.departed.size > 0 ? this.departed.get(table) : undefined;
    return (table.children?.length ?? 0) - (departed?.size ?? 0);
  }

  /** The list may change with the next edge. */
  neighbours(table: Table, direction: Direction): readonly Table[] {
    if (direction === 'up') return table.parents;
    if (this.departed.size > 0) this.tidy(table);
    return table.children ?? NONE;
  }

  /**
   * Visits each table beyond `starts` once, nearest first, and returns those that it passed. A
   * start is visited too if an edge leads to it. `visit` must not begin another walk.
   */
  walk(starts: Iterable<Table>, direction: Direction, visit: (table: Table) => Step): Table[] {
    const mark = ++this.mark;
    const queue = [...starts];
    const first = queue.length;
    for (const from of queue) {
      for (const table of this.neighbours(from, direction)) {
        if (table.mark === mark) continue;
        table.mark = mark;
        this.visits += 1;
        const step = visit(table);
        if (step === 'stop') return queue.slice(first);
        if (step === 'pass') queue.push(table);
      }
    }
    return queue.slice(first);
  }

  /**
   * A walk down that is sure to visit only the `sought` tables. An early table has much of the lake
   * below it, so those that are not near are asked instead whether it is above them.
   */
  seekBelow(start: Table, sought: ReadonlySet<Table>, visit: (table: Table) => Step): void {
    const left = new Set(sought);
    const last = this.visits + NEAR;
    this.walk([start], 'down', (table) => {
      const step = left.delete(table) ? visit(table) : 'pass';
      return left.size === 0 || this.visits >= last ? 'stop' : step;
    });
    if (this.visits < last) return;
    for (const table of left) if (this.isUpstream(start, table)) visit(table);
  }

  isUpstream(ancestor: Table, table: Table): boolean {
    this.walk([table], 'up', (visited) => (visited === ancestor ? 'stop' : 'pass'));
    return ancestor.mark === this.mark;
  }

  sharedParents(a: Table, b: Table): Table[] {
    const [fewer, more] = a.parents.length <= b.parents.length ? [a, b] : [b, a];
    return fewer.parents.filter((parent) => this.isParent(parent, more));
  }

  private adopt(parent: Table, child: Table): void {
    if (this.departed.get(parent)?.delete(child)) return;
    if (parent.children && parent.children.length >= SHORT) parent.children.push(child);
    else parent.children = appended(parent.children ?? NONE, child);
  }

  private part(parent: Table, child: Table): void {
    const departed = (this.departed.get(parent) ?? new Set<Table>()).add(child);
    this.departed.set(parent, departed);
    if (departed.size * SHORT >= (parent.children?.length ?? 0)) this.tidy(parent);
  }

  private tidy(parent: Table): void {
    const departed = this.departed.get(parent);
    if (!departed) return;
    parent.children &&= parent.children.filter((child) => !departed.has(child));
    this.departed.delete(parent);
  }
}
