import * as dagre from '@dagrejs/dagre';
import type { Graph, GraphNode } from '@twinlake/contracts/console';

export const NODE_SIZE = { width: 200, height: 62 };

interface Point {
  x: number;
  y: number;
}

interface Digraph {
  setGraph(options: object): void;
  setNode(id: string, size: object): void;
  setEdge(from: string, to: string, label: object): void;
  graph(): { width: number; height: number };
  node(id: string): Point;
  edge(from: string, to: string): { points: Point[] };
}

// Dagre's own declarations import without file extensions, which Node's resolution cannot follow.
const { Graph: Digraph, layout } = dagre as unknown as {
  Graph: new () => Digraph;
  layout: (graph: Digraph) => void;
};

/** `path` is SVG's. */
export type PlacedEdge = Graph['edges'][number] & { path: string };

export interface Layout {
  width: number;
  height: number;
  /** Each at its top left corner. */
  nodes: (GraphNode & Point)[];
  edges: PlacedEdge[];
}

/** Data flows to the right, or downwards. */
export function layOut({ nodes, edges }: Graph, direction: 'LR' | 'TB'): Layout {
  const graph = new Digraph();
  graph.setGraph({ rankdir: direction, nodesep: 16, ranksep: 44, marginx: 8, marginy: 8 });
  for (const { id } of nodes) graph.setNode(id, { ...NODE_SIZE });
  for (const { from, to } of edges) graph.setEdge(from, to, {});
  layout(graph);
  const { width, height } = graph.graph();
  return {
    width,
    height,
    nodes: nodes.map((node) => {
      const { x, y } = graph.node(node.id);
      return { ...node, x: x - NODE_SIZE.width / 2, y: y - NODE_SIZE.height / 2 };
    }),
    edges: edges.map((edge) => {
      const { points } = graph.edge(edge.from, edge.to);
      const path = pathOf(graph.node(edge.from), points, graph.node(edge.to), direction);
      return { ...edge, path };
    }),
  };
}

/** From the middle of a side to the middle of a side, through the bends that keep it clear of other nodes. */
function pathOf(from: Point, route: readonly Point[], to: Point, direction: 'LR' | 'TB'): string {
  const axis = direction === 'LR' ? 'x' : 'y';
  const half = (direction === 'LR' ? NODE_SIZE.width : NODE_SIZE.height) / 2;
  const reach = Math.sign(to[axis] - from[axis]) * half;
  const moved = (point: Point, by: number): Point => ({ ...point, [axis]: point[axis] + by });
  // The route has a point in each gap between ranks, and one in each rank that it crosses.
  const crossings = route.slice(1, -1).filter((_, place) => place % 2 === 1);
  const text = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;
  let start = moved(from, reach);
  let path = `M${text(start)}`;
  for (const stop of [...crossings, to]) {
    const end = moved(stop, -reach);
    const bend = (end[axis] - start[axis]) / 2;
    path += `C${text(moved(start, bend))} ${text(moved(end, -bend))} ${text(end)}`;
    start = moved(stop, reach);
    if (stop !== to) path += `L${text(start)}`;
  }
  return path;
}
