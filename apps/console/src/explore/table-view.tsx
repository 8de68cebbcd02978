import type { Finding, TableRef } from '@twinlake/contracts';
import type { Graph, TablePage } from '@twinlake/contracts/console';
import { counted, formatCount } from '@twinlake/insight';
import { Badge, Card, ConfidenceBadge, Facts, Name, NameList, Note } from '@twinlake/panels';
import { ownersText, sizeText, statementOf } from '@twinlake/panels';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { DecisionLine } from '../decide/standing.js';
import { ColumnBrowser } from '../parts/column-browser.js';
import { LineageGraph } from '../parts/lineage-graph.js';
import { Loaded } from '../parts/loaded.js';
import { PageHead } from '../parts/page-head.js';
import { findingPlace, tablePlace, whyPlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { ClustersCard } from './clusters-card.js';

const DEPTHS = [1, 2, 3, 4, 5];

const NEIGHBOURS = [
  ['upstream', 'Built from', tablePlace],
  ['downstream', 'Feeds', tablePlace],
  ['writers', 'Jobs that write it', undefined],
  ['readers', 'Jobs that read it', undefined],
] as const;

export function TableView(): ReactNode {
  const [parameters] = useSearchParams();
  const table = {
    namespace: parameters.get('namespace') ?? '',
    name: parameters.get('name') ?? '',
  };
  const answer = useAnswer<TablePage>('table', table);
  const shown = answer.data ?? table;
  return (
    <>
      <PageHead
        title={shown.name || 'Table'}
        heading={shown.name ? <Name of={shown} /> : undefined}
      >
        <p className="badges">
          {answer.data && <Badge>{answer.data.type}</Badge>}
          <bdi className="quiet">{shown.namespace}</bdi>
        </p>
      </PageHead>
      <Loaded answer={answer} what="the table">
        {(page) => (
          <>
            {page.finding && <FindingNote finding={page.finding} />}
            {page.problem !== null && <Note tone="warn">{page.problem}</Note>}
            <div className="halves top">
              <div className="stack">
                <AboutCard page={page} />
                <ClustersCard page={page} />
              </div>
              <ColumnsCard page={page} />
            </div>
            <Neighbourhood table={table} />
            <div className="tiles four">
              {NEIGHBOURS.map(([kind, title, link]) => (
                <Card key={kind} title={title} aside={formatCount(page[kind].count)}>
                  <NameList {...page[kind]} link={link} none="None is known." />
                </Card>
              ))}
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

function FindingNote({ finding }: { finding: Finding }): ReactNode {
  const { id, confidence, keeper, resolution, decision, review } = finding;
  return (
    <Note tone={resolution ? 'plain' : 'warn'}>
      <ConfidenceBadge confidence={confidence} /> {statementOf(finding)} <Name of={keeper} />.{' '}
      {decision && <DecisionLine decision={decision} />}{' '}
      {resolution === 'reviewed' && <q>{review?.reason}</q>}{' '}
      {(!resolution || decision?.at) && <a href={findingPlace(id)}>Open the finding</a>}
    </Note>
  );
}

function AboutCard({ page }: { page: TablePage }): ReactNode {
  const { owners, domain, layer, aliases, tags } = page;
  const tagTexts = Object.entries(tags).map(([key, value]) => (value ? `${key}=${value}` : key));
  return (
    <Card title="About" aside={<a href={whyPlace(page, null)}>Compare with another table</a>}>
      <Facts
        of={{
          Owners: ownersText(owners),
          Domain: domain,
          Layer: layer,
          Size: sizeText(page),
          ...(tagTexts.length > 0 && { Tags: tagTexts.join(', ') }),
          ...(aliases.length > 0 && {
            'Also named': <NameList first={aliases.slice(0, 10)} count={aliases.length} none="" />,
          }),
        }}
      />
    </Card>
  );
}

function ColumnsCard({ page: { columns, schemaOrigin } }: { page: TablePage }): ReactNode {
  const origin = schemaOrigin === 'partial' ? ', and perhaps more' : '';
  return (
    <Card title="Schema" aside={columns.length > 0 && counted(columns.length, 'column') + origin}>
      {columns.length === 0 ? (
        <p className="quiet">No event gave its columns, so it can have no finding.</p>
      ) : (
        <ColumnBrowser columns={columns} textOf={({ name }) => name}>
          {(shown) => (
            <table className="schema-table">
              <thead>
                <tr>
                  <th scope="col">Column</th>
                  <th scope="col">Type</th>
                </tr>
              </thead>
              <tbody>
                {shown.map(({ name, type }) => (
                  <tr key={name}>
                    <td>
                      <bdi className="name">{name}</bdi>
                    </td>
                    <td className="quiet">{type}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </ColumnBrowser>
      )}
    </Card>
  );
}

function Neighbourhood({ table }: { table: TableRef }): ReactNode {
  const [depth, setDepth] = useState(2);
  const graph = useAnswer<Graph>('neighbourhood', { ...table, depth }, { isSteady: true });
  const choice = (
    <select
      aria-label="Depth of the lineage"
      value={depth}
      onChange={({ target }) => {
        setDepth(Number(target.value));
      }}
    >
      {DEPTHS.map((steps) => (
        <option key={steps} value={steps}>
          Within {counted(steps, 'step')}
        </option>
      ))}
    </select>
  );
  return (
    <Card title="Lineage" aside={choice}>
      <Loaded answer={graph} what="the lineage">
        {(shown) =>
          shown.edges.length === 0 ? (
            <p className="quiet">No event links it to another table.</p>
          ) : (
            <>
              <LineageGraph graph={shown} subject="this one" />
              <p className="detail">
                Open a table to see its own neighbourhood. “+3 out” counts links that are left out.
              </p>
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
