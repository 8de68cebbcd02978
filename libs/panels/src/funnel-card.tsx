import type { Survey } from '@twinlake/contracts/console';
import { counted, formatCount, funnelSteps, UNCOUNTED } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Bar } from './bar.js';
import { Card } from './card.js';

export function FunnelCard({
  survey: { funnel, preset, isScoped },
}: {
  survey: Survey;
}): ReactNode {
  const steps = funnelSteps(funnel, preset, isScoped);
  const most = Math.log1p(Math.max(1, ...steps.map(({ count }) => count ?? 0)));
  return (
    <Card title="Stage funnel" aside={`Pairs among ${counted(funnel.tables, 'table')}, log scale`}>
      <ol className="bars">
        {steps.map(({ stage, count, text }) => (
          <li key={stage}>
            <span>
              {stage} <span className="quiet">{text}</span>
            </span>
            <b className="amount">{count === null ? 'not counted' : formatCount(count)}</b>
            <Bar share={Math.log1p(count ?? 0) / most} />
          </li>
        ))}
      </ol>
      {funnel.ltp === null && <p className="quiet">{UNCOUNTED}</p>}
    </Card>
  );
}
