import { isActive, type DecisionAction } from '@twinlake/contracts';
import type { Case } from '@twinlake/contracts/console';
import { Note } from '@twinlake/panels';
import { useState, type ReactNode } from 'react';
import { labelOf, SOFT_ACTIONS } from '../decide/actions.js';
import { SingleDecision, type Intent } from '../decide/single-decision.js';
import { mayRestore } from '../decide/standing.js';
import { Snippet } from '../parts/snippet.js';
import { useCommand, useSession } from '../server/session.js';
import { Status } from './status.js';

export function DecisionCard({ found }: { found: Case }): ReactNode {
  const { finding, status, mayDecide, removal, checks } = found;
  const [intent, setIntent] = useState<Intent | null>(null);
  const verify = useCommand(`api/v1/findings/${encodeURIComponent(finding.id)}/checks`);
  const roleMayDecide = useSession().permissions.includes('decide');
  const actions = actionsOf(found);
  const isUndecided = status === 'open' && !isActive(removal.latest);

  const begin = (action: DecisionAction): void => {
    const writers = finding.writers.jobs.map(({ name }) => name);
    if (finding.writers.count > writers.length) writers.push('and others');
    setIntent({
      action,
      finding,
      label: labelOf(action, removal.latest),
      terms: action === 'remove' ? { ...removal, writers, readers: finding.readers } : undefined,
    });
  };
  return (
    <section className="card" aria-label="Decision">
      <div role="status">
        <Status found={found} />
      </div>
      {removal.latest?.state === 'instructed' && removal.instructions && (
        <>
          <ol className="points numbered">
            {removal.instructions.checklist.map(({ step, text }) => (
              <li key={step}>{text}</li>
            ))}
          </ol>
          <Snippet text={removal.instructions.sql} />
        </>
      )}
      {mayDecide && actions.length > 0 && (
        <div className="buttons">
          {isUndecided && (
            <button
              className={finding.action === 'verify' && checks.isOn ? 'primary' : undefined}
              disabled={!checks.isOn || checks.isWaiting || verify.isPending}
              onClick={() => {
                verify.mutate({});
              }}
            >
              {checks.isWaiting ? 'Verifying…' : 'Verify now'}
            </button>
          )}
          {actions.map((action) => (
            <button
              key={action}
              className={action === 'remove' && finding.action === 'remove' ? 'danger' : undefined}
              onClick={() => {
                begin(action);
              }}
            >
              {labelOf(action, removal.latest)}
            </button>
          ))}
        </div>
      )}
      {mayDecide && isUndecided && !checks.isOn && (
        <p className="detail">
          Twinlake has no access to the rows. To verify from here, set <code>verify.locations</code>{' '}
          or <code>verify.trino</code>.
        </p>
      )}
      {!mayDecide && actions.length > 0 && (
        <p className="detail">
          {roleMayDecide
            ? "Only this table's owners and admins may decide."
            : 'Your role may not decide.'}
        </p>
      )}
      {verify.error && <Note tone="bad">{verify.error.message}.</Note>}
      {intent && (
        <SingleDecision
          intent={intent}
          onClose={() => {
            setIntent(null);
          }}
        />
      )}
    </section>
  );
}

function actionsOf({ finding, status, removal: { latest } }: Case): DecisionAction[] {
  if (isActive(latest)) return mayRestore(latest) ? ['restore'] : [];
  const { decision, resolution } = finding;
  if (status === 'resolved') {
    const isHidden = ['kept', 'not-duplicate', 'snoozed'].includes(resolution ?? '');
    return isHidden && decision?.at ? ['reopen'] : [];
  }
  const isAligning = decision?.action === 'align';
  const soft = Object.values(SOFT_ACTIONS).map((action) =>
    action === 'align' && isAligning ? 'reopen' : action,
  );
  return [...soft, 'remove'];
}
