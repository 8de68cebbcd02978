import type { BulkResult, FindingSummary } from '@twinlake/contracts/console';
import { counted } from '@twinlake/insight';
import { NameList, Note } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { useCommand } from '../server/session.js';
import { ACTIONS, type SoftAction } from './actions.js';
import { DecisionDialog } from './decision-dialog.js';

const ROUTE = 'api/v1/decisions';
const NAMES_SHOWN = 6;
const REPEATED = 'It had been decided so already, and that decision stands';

/** The findings are as the queue showed them. The server refuses each that has changed since. */
export interface BulkIntent {
  action: SoftAction | 'reopen';
  findings: readonly FindingSummary[];
}

export type BulkOutcome = BulkIntent & BulkResult;

interface BulkDecisionProps {
  intent: BulkIntent;
  onClose: () => void;
  onDone: (outcome: BulkOutcome) => void;
}

export function BulkDecision({ intent, onClose, onDone }: BulkDecisionProps): ReactNode {
  const { action, findings } = intent;
  const command = useCommand<BulkResult>(ROUTE);
  const onSuccess = (result: BulkResult): void => {
    onDone({ ...intent, ...result });
  };
  return (
    <DecisionDialog
      {...{ action, command, onClose }}
      onDecide={(fields) => {
        command.mutate({ ...fields, findings: seenOf(findings) }, { onSuccess });
      }}
    >
      <NameList
        first={findings.slice(0, NAMES_SHOWN).map(({ table }) => table)}
        count={findings.length}
        none=""
        beside={null}
      />
    </DecisionDialog>
  );
}

interface BulkReportProps {
  outcome: BulkOutcome;
  onChange: (outcome: BulkOutcome | null) => void;
}

export function BulkReport({ outcome, onChange }: BulkReportProps): ReactNode {
  const { action, findings, results } = outcome;
  const undo = useCommand<BulkResult>(ROUTE);
  // Undo must not take back a decision that someone else took a moment earlier.
  const causes = new Map(
    results.map(({ id, message, repeated }) => [id, repeated ? REPEATED : message]),
  );
  const done = findings.filter(({ id }) => causes.get(id) === null);
  const refused = findings.filter((finding) => !done.includes(finding));
  const onSuccess = (result: BulkResult): void => {
    onChange({ action: 'reopen', findings: done, ...result });
  };
  return (
    <Note tone={refused.length > 0 || undo.error ? 'bad' : 'good'}>
      <div className="card-head">
        <b>
          {counted(done.length, action === 'reopen' ? 'decision' : 'finding')}{' '}
          {ACTIONS[action].done}
          {refused.length > 0 && `, ${refused.length} left as before`}
        </b>
        <span className="buttons">
          {action !== 'reopen' && done.length > 0 && (
            <button
              className="small"
              disabled={undo.isPending}
              onClick={() => {
                undo.mutate({ action: 'reopen', findings: seenOf(done) }, { onSuccess });
              }}
            >
              Undo
            </button>
          )}
          <button
            className="small"
            onClick={() => {
              onChange(null);
            }}
          >
            Dismiss
          </button>
        </span>
      </div>
      <ul className="points">
        {undo.error && <li>{undo.error.message}.</li>}
        {[...new Set(refused.map(({ id }) => causes.get(id)))].map((cause) => {
          const tables = refused
            .filter(({ id }) => causes.get(id) === cause)
            .map(({ table }) => table);
          return (
            <li key={cause}>
              {cause}:
              <NameList first={tables.slice(0, NAMES_SHOWN)} count={tables.length} none="" />
            </li>
          );
        })}
      </ul>
    </Note>
  );
}

function seenOf(findings: readonly FindingSummary[]): { id: string; seen: string }[] {
  return findings.map(({ id, binding }) => ({ id, seen: binding }));
}
