import { isActive } from '@twinlake/contracts';
import type { Case, Comparison } from '@twinlake/contracts/console';
import { alignColumns, counted, formatMoney } from '@twinlake/insight';
import {
  Badge,
  Card,
  ColumnTable,
  Dependents,
  Evidence,
  FindingBadges,
  Name,
} from '@twinlake/panels';
import { PairProfiles, sqlOf, statementOf, Unknowns } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { ColumnBrowser } from '../parts/column-browser.js';
import { LineageGraph } from '../parts/lineage-graph.js';
import { Loaded } from '../parts/loaded.js';
import { PageHead } from '../parts/page-head.js';
import { Snippet } from '../parts/snippet.js';
import { tablePlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { DecisionCard } from './decision-card.js';
import { HistoryCard } from './history-card.js';
import { TwinsCard } from './twins-card.js';

export function FindingView(): ReactNode {
  const route = `findings/${encodeURIComponent(useParams().id ?? '')}`;
  const answer = useAnswer<Case>(`${route}/case`, {}, { isUnsettled });
  return (
    <>
      {(!answer.data || answer.error) && <PageHead title="Finding" />}
      <Loaded answer={answer} what="the finding">
        {(found) => <CaseFile found={found} route={route} />}
      </Loaded>
    </>
  );
}

function isUnsettled({ checks, removal: { latest } }: Case): boolean {
  const isWaitingLong = latest?.state === 'instructed' || latest?.state === 'quarantined';
  return checks.isWaiting || (isActive(latest) && !isWaitingLong);
}

function CaseFile({ found, route }: { found: Case; route: string }): ReactNode {
  const { finding, status } = found;
  const { table, keeper, saving } = finding;
  // With the binding in the address, the columns of an earlier keeper are never shown beside a new one.
  const comparison = useAnswer<Comparison>(`${route}/comparison`, { seen: finding.binding });
  const compared = comparison.error ? undefined : comparison.data;
  const isOpen = status === 'open';
  // The twins go under the shorter half.
  const isWide = finding.keeperProfile.columns > 10;
  const twins = found.twins.count > 0 && <TwinsCard found={found} />;
  return (
    <>
      <PageHead title={table.name} heading={<Name of={table} beside={keeper} />}>
        <p>
          {statementOf(finding)} <Name of={keeper} href={tablePlace(keeper)} beside={table} />
        </p>
        <p className="badges">
          {isOpen ? <FindingBadges finding={finding} /> : <Badge tone="accent">closed</Badge>}
          {isOpen && saving && (
            <span className="quiet">
              Costs {formatMoney(saving.monthly, saving.currency)} a month
            </span>
          )}
        </p>
      </PageHead>
      <DecisionCard found={found} />
      <div className="halves top">
        <div className="stack">
          <Card title="Copy and keeper">
            <PairProfiles finding={finding} link={compared && tablePlace} />
            {compared && <Columns found={found} comparison={compared} />}
          </Card>
          {!isWide && twins}
        </div>
        <div className="stack">
          <Card title={isOpen ? 'Evidence' : 'Evidence before it closed'}>
            <Evidence finding={finding} verdicts={isOpen ? compared?.verdicts : undefined} />
          </Card>
          {isOpen && (
            <Card title="What is not known">
              <Unknowns finding={finding} />
            </Card>
          )}
          {isWide && twins}
        </div>
      </div>
      {finding.resolution !== 'dropped' && (
        <Card title="Lineage">
          <Loaded answer={comparison} what="the lineage and the columns">
            {(shown) => (
              <>
                <LineageGraph graph={shown.graph} subject="copy" />
                <Dependents comparison={shown} />
              </>
            )}
          </Loaded>
        </Card>
      )}
      <div className="halves top">
        {isOpen && compared && <SqlCard found={found} comparison={compared} />}
        <HistoryCard found={found} />
      </div>
    </>
  );
}

interface ComparedProps {
  found: Case;
  comparison: Comparison;
}

function Columns({ found, comparison: { table, keeper } }: ComparedProps): ReactNode {
  const rows = alignColumns(table.columns, keeper.columns, found.finding.mapping);
  const matched = rows.filter(({ match }) => match !== null).length;
  return (
    <>
      <h3>
        Columns{' '}
        <span className="quiet">
          {counted(matched, 'matched column')}, {counted(rows.length - matched, 'other')}
        </span>
      </h3>
      <ColumnBrowser
        columns={rows}
        textOf={({ column, keeperColumn }) => `${column?.name ?? ''} ${keeperColumn?.name ?? ''}`}
      >
        {(shown) => <ColumnTable rows={shown} />}
      </ColumnBrowser>
    </>
  );
}

function SqlCard({ found: { finding }, comparison: { table, keeper } }: ComparedProps): ReactNode {
  const check = sqlOf(finding, alignColumns(table.columns, keeper.columns, finding.mapping));
  return (
    <Card title="Check it yourself">
      <p className="quiet">
        {check?.meaning ?? 'There is no SQL, since the keeper no longer has every column.'}
      </p>
      {check && <Snippet text={check.sql} />}
    </Card>
  );
}
