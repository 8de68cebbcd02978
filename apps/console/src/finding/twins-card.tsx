import type { Case } from '@twinlake/contracts/console';
import { formatCount, summaryOf } from '@twinlake/insight';
import { Badge, Card, ConfidenceBadge, Name, ownersText } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { Row } from '../parts/row.js';
import { findingPlace, queuePlace, tablePlace } from '../places.js';

export function TwinsCard({ found: { finding, twins } }: { found: Case }): ReactNode {
  const { keeper, keeperProfile } = finding;
  return (
    <Card title="Twins" aside={`${formatCount(twins.count + 1)} tables with the same columns`}>
      <ul className="rows">
        <Row detail={ownersText(keeperProfile.owners)} aside={<Badge tone="accent">keeper</Badge>}>
          <Name of={keeper} href={tablePlace(keeper)} />
        </Row>
        {twins.first.map(({ id, table, owners, confidence }) => (
          <Row
            key={id}
            detail={ownersText(owners)}
            aside={<ConfidenceBadge confidence={confidence} />}
          >
            <Name
              of={table}
              href={id === finding.id ? undefined : findingPlace(id)}
              beside={keeper}
            />
            {id === finding.id && <span className="quiet"> (this one)</span>}
          </Row>
        ))}
      </ul>
      {twins.count > twins.first.length && (
        <a href={queuePlace({ keeper: summaryOf(finding).keeperId })}>Show all of this keeper</a>
      )}
    </Card>
  );
}
