import type { Finding } from '@twinlake/contracts';
import type { Comparison, Graph } from '@twinlake/contracts/console';
import { ACTION_MEANINGS, alignColumns, counted, formatMoney, summaryOf } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Badge, FindingBadges } from '../badges.js';
import { Note } from '../card.js';
import { ColumnTable } from '../column-table.js';
import { Dependents } from '../dependents.js';
import { Evidence, Unknowns } from '../evidence.js';
import { ownersText, PairProfiles } from '../facts.js';
import { layOut, NODE_SIZE } from '../graph-layout.js';
import { EdgeLine, NodeBox } from '../graph-parts.js';
import { Name } from '../name.js';
import { sqlOf } from '../sql-of.js';

const COLUMNS_SHOWN = 40;

interface FindingEntryProps {
  finding: Finding;
  /** Null leaves out the evidence. */
  comparison: Comparison | null;
}

export function FindingEntry({ finding, comparison }: FindingEntryProps): ReactNode {
  const { table, keeper, owners, saving, readers, action } = finding;
  const line = (
    <>
      <span className="entry-name">
        <Name of={table} beside={keeper} />{' '}
        <span className="quiet">
          {[ownersText(owners), readers.count > 0 && counted(readers.count, 'reader')]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </span>
      <span className="badges">
        {summaryOf(finding).isTwin && <Badge>twin</Badge>}
        <FindingBadges finding={finding} />
        <span title={ACTION_MEANINGS[action]}>
          <span className="quiet">next:</span> {action}
        </span>
        {saving && <b>{formatMoney(saving.monthly, saving.currency)} a month</b>}
      </span>
    </>
  );
  if (!comparison) return <div className="entry entry-line">{line}</div>;

  const rows = alignColumns(comparison.table.columns, comparison.keeper.columns, finding.mapping);
  const check = sqlOf(finding, rows);
  return (
    <details className="entry">
      <summary className="entry-line">{line}</summary>
      <div className="entry-body">
        <Note>
          <b>Next: {finding.action}.</b> {ACTION_MEANINGS[finding.action]}
        </Note>
        <PairProfiles finding={finding} />
        <h4>Lineage</h4>
        <Picture graph={comparison.graph} />
        <Dependents comparison={comparison} />
        <h4>Evidence</h4>
        <Evidence finding={finding} verdicts={comparison.verdicts} />
        <h4>What is not known</h4>
        <Unknowns finding={finding} />
        <h4>Columns</h4>
        <ColumnTable rows={rows.slice(0, COLUMNS_SHOWN)} />
        {rows.length > COLUMNS_SHOWN && (
          <p className="quiet">and {counted(rows.length - COLUMNS_SHOWN, 'more column')}</p>
        )}
        {check && (
          <>
            <h4>Check it yourself</h4>
            <p className="quiet">{check.meaning}</p>
            <pre tabIndex={0}>{check.sql}</pre>
          </>
        )}
      </div>
    </details>
  );
}

function Picture({ graph }: { graph: Graph }): ReactNode {
  const { width, height, nodes, edges } = layOut(graph, 'LR');
  return (
    <div className="picture" tabIndex={0}>
      <svg width={width} height={height}>
        {edges.map((edge) => (
          <EdgeLine key={`${edge.from} ${edge.to}`} edge={edge} />
        ))}
        {nodes.map((node) => (
          <foreignObject key={node.id} x={node.x} y={node.y} {...NODE_SIZE}>
            <NodeBox node={node} subject="copy" />
          </foreignObject>
        ))}
      </svg>
    </div>
  );
}
