import type { FindingSummary, QueueFilter, QueuePage } from '@twinlake/contracts/console';
import { useState, type ReactNode } from 'react';
import { ACTIONS, SOFT_ACTIONS, type SoftAction } from '../decide/actions.js';
import { BulkDecision, BulkReport } from '../decide/bulk-decision.js';
import type { BulkIntent, BulkOutcome } from '../decide/bulk-decision.js';
import { useSession } from '../server/session.js';
import { KeeperGroup } from './keeper-group.js';
import { focusRow, KeyHints, useQueueKeys, useReturningFocus } from './queue-keys.js';

interface WorklistProps {
  groups: QueuePage['groups'];
  barred: QueuePage['barred'];
  filter: QueueFilter;
  children: ReactNode;
}

/** A finding that gets another keeper is no longer the one that was selected. */
const markOf = ({ id, binding }: FindingSummary): string => `${id} ${binding}`;

/** One page of the queue, with what is selected on it. */
export function Worklist({ groups, barred, filter, children }: WorklistProps): ReactNode {
  const mayDecide = useSession().permissions.includes('decide');
  const [marks, setMarks] = useState<ReadonlySet<string>>(new Set());
  const [intent, setIntent] = useState<(BulkIntent & { row: number }) | null>(null);
  const [outcome, setOutcome] = useState<BulkOutcome | null>(null);
  const rows = groups.flatMap((group) => group.findings);
  const findings = rows.filter(({ id }) => !barred.includes(id));
  const isSelected = (finding: FindingSummary): boolean => marks.has(markOf(finding));
  const selected = findings.filter(isSelected);

  const select = (some: readonly FindingSummary[], isOn: boolean): void => {
    const others = selected.filter((finding) => !some.includes(finding));
    setMarks(new Set([...others, ...(isOn ? some : [])].map(markOf)));
  };
  const begin = (action: SoftAction, current?: FindingSummary): void => {
    const chosen = selected.length > 0 ? selected : findings.filter((one) => one === current);
    if (chosen[0]) setIntent({ action, findings: chosen, row: rows.indexOf(chosen[0]) });
  };
  useReturningFocus();
  useQueueKeys((key, id) => {
    const current = findings.find((finding) => finding.id === id);
    if (!mayDecide) return false;
    if (key === 'x' && current) select([current], !isSelected(current));
    else if (key === 'Escape') select(findings, false);
    else if (key in SOFT_ACTIONS) begin(SOFT_ACTIONS[key as keyof typeof SOFT_ACTIONS], current);
    else return false;
    return true;
  });

  return (
    <>
      {groups.map((group) => (
        <KeeperGroup
          key={group.keeperId}
          {...{ group, filter }}
          selection={
            mayDecide ? { mayDecide: (one) => findings.includes(one), isSelected, select } : null
          }
        />
      ))}
      {children}
      {rows.length > 0 && <KeyHints mayDecide={mayDecide} />}
      <div className="dock">
        <div role="status">{outcome && <BulkReport outcome={outcome} onChange={setOutcome} />}</div>
        {selected.length > 0 && (
          <div className="selection buttons" role="group" aria-label="Selected findings">
            <b>{selected.length} selected</b>
            {Object.values(SOFT_ACTIONS).map((action) => (
              <button
                key={action}
                onClick={() => {
                  begin(action);
                }}
              >
                {ACTIONS[action].label}
              </button>
            ))}
            <button
              className="link"
              onClick={() => {
                select(findings, selected.length < findings.length);
              }}
            >
              {selected.length < findings.length ? `Select all ${findings.length}` : 'Select none'}
            </button>
          </div>
        )}
      </div>
      {intent && (
        <BulkDecision
          intent={intent}
          onClose={() => {
            setIntent(null);
          }}
          onDone={(done) => {
            setOutcome(done);
            setMarks(new Set());
            setIntent(null);
            requestAnimationFrame(() => {
              focusRow(intent.row);
            });
          }}
        />
      )}
    </>
  );
}
