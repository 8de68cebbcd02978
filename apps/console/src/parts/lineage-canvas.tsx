import '@xyflow/react/base.css';
import type { Graph, GraphNode } from '@twinlake/contracts/console';
import { EdgeLine, layOut, NODE_SIZE, NodeBox } from '@twinlake/panels';
import type { Layout, PlacedEdge } from '@twinlake/panels';
import { Controls, Handle, Position, ReactFlow } from '@xyflow/react';
import type { Edge, EdgeProps, Node, NodeProps, Viewport } from '@xyflow/react';
import { useCallback, useMemo, useState, type ReactNode } from 'react';
import { tablePlace } from '../places.js';

/** Below this, names cannot be read, and it is better to show a part and let people pan. */
const LEAST_ZOOM = 0.7;
const HEIGHT = { least: 150, most: 560 };
const MARGIN = 24;
const NARROW = 600;

export interface CanvasProps {
  graph: Graph;
  /** What to call the node that the graph is about. */
  subject: string;
}

type BoxNode = Node<{ node: GraphNode; subject: string }>;
type LineEdge = Edge<{ edge: PlacedEdge }>;

/** A picture to pan and zoom, in which nothing can be changed or selected. */
const FLOW_OPTIONS = {
  nodeTypes: { box: Box },
  edgeTypes: { line: Line },
  minZoom: 0.1,
  maxZoom: 1.5,
  nodesDraggable: false,
  nodesConnectable: false,
  elementsSelectable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  disableKeyboardA11y: true,
  // The wheel scrolls the page, as it does everywhere else.
  zoomOnScroll: false,
  preventScrolling: false,
};

export function LineageCanvas({ graph, subject }: CanvasProps): ReactNode {
  const [width, setWidth] = useState(0);
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => {
      setWidth(element.clientWidth);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
    };
  }, []);
  const direction = width < NARROW ? 'TB' : 'LR';
  const layout = useMemo(() => layOut(graph, direction), [graph, direction]);
  const { nodes, edges } = useMemo(() => flowOf(layout, subject), [layout, subject]);
  const { height, viewport } = framing(layout, width);
  return (
    <div className="canvas" ref={measure} style={{ height }}>
      {width > 0 && (
        <ReactFlow
          key={[width, layout.width, layout.height].join()}
          aria-label="Lineage graph"
          nodes={nodes}
          edges={edges}
          defaultViewport={viewport}
          {...FLOW_OPTIONS}
        >
          <Controls
            showInteractive={false}
            orientation="horizontal"
            fitViewOptions={{ maxZoom: 1 }}
          />
        </ReactFlow>
      )}
    </div>
  );
}

function flowOf(layout: Layout, subject: string): { nodes: BoxNode[]; edges: LineEdge[] } {
  const names = new Map(layout.nodes.map(({ id, name }) => [id, name]));
  return {
    nodes: layout.nodes.map(({ x, y, ...node }) => ({
      id: node.id,
      type: 'box',
      position: { x, y },
      ...NODE_SIZE,
      data: { node, subject },
    })),
    edges: layout.edges.map((edge, place) => ({
      id: String(place),
      type: 'line',
      source: edge.from,
      target: edge.to,
      ariaLabel: `${names.get(edge.from) ?? ''} feeds ${names.get(edge.to) ?? ''}`,
      data: { edge },
    })),
  };
}

/** The whole graph if it can be read at that size, and otherwise the part around its subject. */
function framing(layout: Layout, width: number): { height: number; viewport: Viewport } {
  const fit = Math.min(
    1,
    (width - MARGIN) / layout.width,
    (HEIGHT.most - 3 * MARGIN) / layout.height,
  );
  const zoom = Math.max(LEAST_ZOOM, fit);
  const height = Math.min(HEIGHT.most, Math.max(HEIGHT.least, layout.height * zoom + 3 * MARGIN));
  const { x = 0, y = 0 } = layout.nodes.find(({ role }) => role === 'subject') ?? {};
  const offset = (room: number, length: number, focus: number): number =>
    length * zoom <= room
      ? (room - length * zoom) / 2
      : Math.min(0, Math.max(room - length * zoom, room / 2 - focus * zoom));
  return {
    height,
    viewport: {
      zoom,
      x: offset(width, layout.width, x + NODE_SIZE.width / 2),
      y: offset(height - MARGIN, layout.height, y + NODE_SIZE.height / 2),
    },
  };
}

function Box({ data: { node, subject } }: NodeProps<BoxNode>): ReactNode {
  const hasPage = node.kind !== 'job' && node.kind !== 'dropped';
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <NodeBox node={node} subject={subject} href={hasPage ? tablePlace(node) : undefined} />
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  );
}

function Line({ data }: EdgeProps<LineEdge>): ReactNode {
  return data && <EdgeLine edge={data.edge} />;
}
