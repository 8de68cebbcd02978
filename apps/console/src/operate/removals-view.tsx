import type { Removal } from '@twinlake/contracts';
import { Name, Time } from '@twinlake/panels';
import { useState, type ReactNode } from 'react';
import { labelOf } from '../decide/actions.js';
import { SingleDecision, type Intent } from '../decide/single-decision.js';
import { mayRestore, RemovalLine } from '../decide/standing.js';
import { Empty, Loaded } from '../parts/loaded.js';
import { CursorPager, useCursor } from '../parts/pager.js';
import { Row } from '../parts/row.js';
import { findingPlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { useSession } from '../server/session.js';
import { OperateHead } from './operate-head.js';

export function RemovalsView(): ReactNode {
  const mayDecide = useSession().permissions.includes('decide');
  const [intent, setIntent] = useState<Intent | null>(null);
  const answer = useAnswer<{ removals: Removal[]; next: string | null }>('removals', {
    state: 'active',
    cursor: useCursor(),
  });
  const restore = (removal: Removal): ReactNode => (
    <button
      className="small"
      onClick={() => {
        setIntent({
          action: 'restore',
          finding: removal.finding,
          label: labelOf('restore', removal),
        });
      }}
    >
      {labelOf('restore', removal)}
    </button>
  );
  return (
    <>
      <OperateHead />
      <Loaded answer={answer} what="the removals">
        {({ removals, next }) => (
          <>
            {removals.length === 0 && (
              <Empty title="No removal is in progress">
                A verified copy is listed here from the decision to remove it until it is dropped.
              </Empty>
            )}
            <ul className="card rows">
              {removals.map((removal) => (
                <Row
                  key={removal.id}
                  aside={mayDecide && mayRestore(removal) && restore(removal)}
                  detail={
                    <>
                      <RemovalLine removal={removal} /> Decided by <bdi>{removal.by}</bdi>{' '}
                      <Time at={removal.requestedAt} />, with the keeper{' '}
                      <Name of={removal.finding.keeper} beside={removal.finding.table} />.
                    </>
                  }
                >
                  <Name of={removal.finding.table} href={findingPlace(removal.finding.id)} />
                </Row>
              ))}
            </ul>
            <CursorPager next={next} />
          </>
        )}
      </Loaded>
      {intent && (
        <SingleDecision
          intent={intent}
          onClose={() => {
            setIntent(null);
          }}
        />
      )}
    </>
  );
}
