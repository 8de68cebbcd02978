import type { DecisionAction } from '@twinlake/contracts';
import type { Case, FindingSummary } from '@twinlake/contracts/console';
import { Facts, Name, Note } from '@twinlake/panels';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../server/session.js';
import { DecisionDialog } from './decision-dialog.js';

/** The finding is as its button showed it. If it has changed since, the server refuses. */
export interface Intent {
  action: DecisionAction;
  finding: Pick<FindingSummary, 'id' | 'table' | 'keeper' | 'binding'>;
  /** For `remove`. */
  terms?: Case['removal'] & { writers: readonly string[] };
}

export function SingleDecision(props: { intent: Intent; onClose: () => void }): ReactNode {
  const { action, finding, terms } = props.intent;
  const command = useCommand(`api/v1/findings/${encodeURIComponent(finding.id)}/decisions`);
  const [writerStopped, setWriterStopped] = useState(false);
  const obstacles = terms?.obstacles ?? [];
  return (
    <DecisionDialog
      {...{ action, command, onClose: props.onClose }}
      isBarred={obstacles.length > 0}
      onDecide={(fields) => {
        const seen = { keeper: finding.keeper, seen: finding.binding };
        command.mutate({ ...fields, ...seen, writerStopped }, { onSuccess: props.onClose });
      }}
    >
      <Facts of={{ Copy: <Name of={finding.table} />, Keeper: <Name of={finding.keeper} /> }} />
      {obstacles.length > 0 && (
        <Note tone="bad">
          <b>It cannot be removed yet.</b>
          <ul className="points">
            {obstacles.map((text) => (
              <li key={text}>{text}.</li>
            ))}
          </ul>
        </Note>
      )}
      {terms && obstacles.length === 0 && (
        <Note tone="warn">
          {terms.isExecuted
            ? 'Twinlake compares the rows once more, moves the table, and drops it when the quarantine ends.'
            : 'Twinlake touches no table here. It records the decision, and gives you the steps and the SQL.'}{' '}
          Readers that send no lineage are not known, and will break.
        </Note>
      )}
      {terms?.isExecuted && obstacles.length === 0 && terms.writers.length > 0 && (
        <label className="choice">
          <input
            type="checkbox"
            required
            checked={writerStopped}
            onChange={({ target }) => {
              setWriterStopped(target.checked);
            }}
          />
          <span>I have stopped the jobs that write it: {terms.writers.join(', ')}</span>
        </label>
      )}
    </DecisionDialog>
  );
}
