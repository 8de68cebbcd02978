import { LIST_PAGE, type ExceptionPage, type FindingSummary } from '@twinlake/contracts/console';
import { Name } from '@twinlake/panels';
import { useState, type ReactNode } from 'react';
import { ACTIONS } from '../decide/actions.js';
import { SingleDecision, type Intent } from '../decide/single-decision.js';
import { DecisionLine } from '../decide/standing.js';
import { Empty, Loaded } from '../parts/loaded.js';
import { Pager, usePage } from '../parts/pager.js';
import { Row } from '../parts/row.js';
import { findingPlace, tablePlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { useSession } from '../server/session.js';
import { OperateHead } from './operate-head.js';

export function ExceptionsView(): ReactNode {
  const mayDecide = useSession().permissions.includes('decide');
  const [intent, setIntent] = useState<Intent | null>(null);
  const page = usePage();
  const answer = useAnswer<ExceptionPage>('exceptions', { page }, { isSteady: true });
  return (
    <>
      <OperateHead />
      <Loaded answer={answer} what="the exceptions">
        {({ total, findings }) => (
          <>
            {total === 0 && (
              <Empty title="No finding is hidden">
                Those that are kept, snoozed or marked as wrong are listed here.
              </Empty>
            )}
            <ul className="card rows">
              {findings.map((finding) => (
                <Exception
                  key={finding.id}
                  finding={finding}
                  onIntent={mayDecide ? setIntent : null}
                />
              ))}
            </ul>
            <Pager page={page} pages={Math.ceil(total / LIST_PAGE)} />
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

interface ExceptionProps {
  finding: FindingSummary;
  onIntent: ((intent: Intent) => void) | null;
}

function Exception({ finding, onIntent }: ExceptionProps): ReactNode {
  const { id, table, keeper, decision, review } = finding;
  // One that the configuration or a review hides may never have been open, and then has no page.
  const isPersons = Boolean(decision?.at);
  const takeBack = isPersons && onIntent && (
    <button
      className="small"
      onClick={() => {
        onIntent({ action: 'reopen', finding });
      }}
    >
      {ACTIONS.reopen.label}
    </button>
  );
  const byReview = (
    <>
      Hidden by a language model: <q>{review?.reason}</q>
    </>
  );
  return (
    <Row aside={takeBack} detail={decision ? <DecisionLine decision={decision} /> : byReview}>
      <Name of={table} href={isPersons ? findingPlace(id) : tablePlace(table)} />{' '}
      <span className="quiet">
        beside <Name of={keeper} />
      </span>
    </Row>
  );
}
