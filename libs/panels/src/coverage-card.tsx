import type { Coverage } from '@twinlake/contracts';
import { coverageGaps, datasetKinds, formatPercent } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Bar } from './bar.js';
import { Card } from './card.js';

export function CoverageCard({ coverage }: { coverage: Coverage }): ReactNode {
  const { tables } = coverage;
  const known = [
    ['Schema known', tables - coverage.withoutSchema],
    ['Lineage known', tables - coverage.withoutLineage],
    ['Owner known', tables - coverage.withoutOwner],
  ] as const;
  return (
    <Card title="Coverage" aside={datasetKinds(coverage)}>
      {tables > 0 && (
        <ul className="bars">
          {known.map(([label, count]) => (
            <li key={label}>
              <span>{label}</span>
              <b className="amount">{formatPercent(count, tables)}</b>
              <Bar share={count / tables} />
            </li>
          ))}
        </ul>
      )}
      <ul className="points">
        {coverageGaps(coverage).map(({ gap, advice }) => (
          <li key={gap}>
            {gap} <span className="quiet">{advice}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
