import type { DecisionAction, Finding } from '@twinlake/contracts';
import type { Case, FindingSummary } from '@twinlake/contracts/console';
import { Facts, Name, NameList, Note } from '@twinlake/panels';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../server/session.js';
import { DecisionDialog } from './decision-dialog.js';

/** The finding is as its button showed it. If it has changed since, the server refuses. */
export interface Intent {
  action: DecisionAction;
  finding: Pick<FindingSummary, 'id' | 'table' | 'keeper' | 'binding'>;
  label?: string;
  /** For `remove`. */
  terms?: Case['removal'] & { writers: readonly string[]; readers: Finding['readers'] };
}

export function SingleDecision(props: { intent: Intent; onClose: () => void }): ReactNode {
  const { action, finding, label, terms } = props.intent;
  const command = useCommand(`api/v1/findings/${encodeURIComponent(finding.id)}/decisions`);
  const [writerStopped, setWriterStopped] = useState(false);
  const obstacles = terms?.obstacles ?? [];
  return (
    <DecisionDialog
      {...{ action, label, command, onClose: props.onClose }}
      isBarred={obstacles.length > 0}
      onDecide={(fields) => {
        const seen = { keeper: finding.keeper, seen: finding.binding };
        command.mutate({ ...fields, ...seen, writerStopped }, { onSuccess: props.onClose });
      }}
    >
      <Facts
        of={{
          Copy: <Name of={finding.table} beside={null} />,
          Keeper: <Name of={finding.keeper} beside={null} />,
        }}
      />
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
      {terms && terms.readers.count > 0 && (
        <div>
          <b>These jobs read it, and would break:</b>
          <NameList first={terms.readers.jobs} count={terms.readers.count} none="" />
        </div>
      )}
      {terms && obstacles.length === 0 && (
        <Note tone="warn">
          {terms.isExecuted
            ? 'Twinlake compares the rows once more, moves the table into quarantine, and drops it when that ends. Until then it can be restored.'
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
