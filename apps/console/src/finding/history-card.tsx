import type { Case, ShownChange } from '@twinlake/contracts/console';
import { Card, Name, Time } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { AuditLine } from '../decide/audit-line.js';
import { RESOLUTIONS } from './status.js';

export function HistoryCard({ found: { changes, decisions } }: { found: Case }): ReactNode {
  const lines = [
    ...changes.map((change) => ({ at: change.at, text: <ChangeLine change={change} /> })),
    ...decisions.map((entry) => ({ at: entry.at, text: <AuditLine entry={entry} /> })),
  ].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  return (
    <Card title="History" aside="Newest first">
      <ol className="timeline">
        {lines.map(({ at, text }, place) => (
          <li key={place}>
            <span className="quiet">
              <Time at={at} />
            </span>
            <span>{text}</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}

function ChangeLine({ change }: { change: ShownChange }): ReactNode {
  const { type, confidence, keeper, action, resolution } = change;
  if (resolution) return `Closed. ${RESOLUTIONS[resolution]}`;
  return (
    <>
      {type === 'detected' ? 'Detected as' : 'Now'} {confidence}, with the keeper{' '}
      <Name of={keeper} />. Next: {action}
    </>
  );
}
