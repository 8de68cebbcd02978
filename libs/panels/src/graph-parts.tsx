import type { GraphNode } from '@twinlake/contracts/console';
import { formatCount } from '@twinlake/insight';
import type { ReactNode } from 'react';
import type { PlacedEdge } from './graph-layout.js';

/** A page has it once, for all its graphs. */
export function ArrowHead(): ReactNode {
  return (
    <svg className="arrow-head" aria-hidden="true">
      <marker
        id="arrow-head"
        viewBox="0 0 10 10"
        refX="9"
        refY="5"
        markerWidth="6"
        markerHeight="6"
        orient="auto-start-reverse"
      >
        <path d="M0 0L10 5L0 10z" />
      </marker>
    </svg>
  );
}

/** Tables that feed each other have one line, with a head at each end. */
export function EdgeLine({ edge: { path, kind } }: { edge: PlacedEdge }): ReactNode {
  const head = 'url(#arrow-head)';
  return (
    <path
      className={`edge ${kind}`}
      d={path}
      markerEnd={head}
      markerStart={kind === 'mutual' ? head : undefined}
    />
  );
}

const ROLE_NAMES = { keeper: 'keeper', twin: 'twin of the keeper', reader: 'would break' };

interface NodeBoxProps {
  node: GraphNode;
  /** What to call the node whose role is `subject`. */
  subject: string;
  href?: string;
}

export function NodeBox({ node, subject, href }: NodeBoxProps): ReactNode {
  const { name, namespace, kind, role, hasFinding, more } = node;
  const cut = Math.max(
    name.lastIndexOf('.', name.length - 2),
    name.lastIndexOf('/', name.length - 2),
  );
  const roleNames = { ...ROLE_NAMES, subject };
  const labels = [
    role && roleNames[role],
    kind !== 'table' && kind,
    hasFinding && role === null && 'has a finding',
  ];
  const hidden = [
    more.upstream > 0 && `+${formatCount(more.upstream)} in`,
    more.downstream > 0 && `+${formatCount(more.downstream)} out`,
  ];
  return (
    <a className={`node ${role ?? ''} ${kind}`} href={href} title={`${name} (${namespace})`}>
      <span className="node-labels">
        <span className="clip">{labels.filter(Boolean).join(' · ') || 'table'}</span>
        <span>{hidden.filter(Boolean).join(' ')}</span>
      </span>
      <bdi className="clip node-name">{name.slice(cut + 1)}</bdi>
      <span className="clip quiet node-place">
        <bdi>{cut > 0 ? name.slice(0, cut) : namespace}</bdi>
      </span>
    </a>
  );
}
