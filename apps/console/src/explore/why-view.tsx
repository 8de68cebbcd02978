import type { TableRef } from '@twinlake/contracts';
import type { PairExplanation } from '@twinlake/contracts/console';
import { Badge, Card, Name, Note, Time, Verdicts } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Empty, Loaded } from '../parts/loaded.js';
import { findingPlace, pairParameters, tableOf, whyPlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { TablePicker } from './table-picker.js';
import { ExploreHead } from './tables-view.js';

export function WhyView(): ReactNode {
  const [parameters] = useSearchParams();
  const table = tableOf(parameters.get('namespace'), parameters.get('name'));
  const other = tableOf(parameters.get('otherNamespace'), parameters.get('otherName'));
  return (
    <>
      <ExploreHead />
      <div className="halves top">
        <TablePicker title="One table" chosen={table} link={(to) => whyPlace(to, other)} />
        <TablePicker title="The other" chosen={other} link={(to) => whyPlace(table, to)} />
      </div>
      {table && other ? (
        <Explanation table={table} other={other} />
      ) : (
        <Empty title="Choose two tables">
          Each stage then says why it lets the pair through, or why not.
        </Empty>
      )}
    </>
  );
}

function Explanation({ table, other }: { table: TableRef; other: TableRef }): ReactNode {
  const answer = useAnswer<PairExplanation>('explanation', pairParameters(table, other));
  return (
    <Loaded answer={answer} what="the explanation">
      {({ directions }) => (
        <div className="halves top">
          {directions.map((direction, place) => (
            <Direction key={place} direction={direction} />
          ))}
        </div>
      )}
    </Loaded>
  );
}

function Direction({ direction }: { direction: PairExplanation['directions'][number] }): ReactNode {
  const { contained, container, verdicts, check, outcome, findingId, isFlagged } = direction;
  return (
    <Card title={isFlagged ? 'Flagged' : 'Not flagged'}>
      <p>
        Is the table <Name of={contained} /> a copy of the container <Name of={container} />?
      </p>
      <Verdicts verdicts={verdicts} />
      {check && (
        <p>
          <Badge>{check.outcome}</Badge> {check.reason}{' '}
          <span className="quiet">
            (checked <Time at={check.checkedAt} />
            {!check.fresh && ', and written since'})
          </span>
        </p>
      )}
      <Note tone={isFlagged ? 'warn' : 'plain'}>
        {outcome} {findingId !== null && <a href={findingPlace(findingId)}>Open the finding</a>}
      </Note>
    </Card>
  );
}
