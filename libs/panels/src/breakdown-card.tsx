import type { Breakdown } from '@twinlake/contracts/console';
import { counted, formatCount, formatMoney, NONE } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Bar } from './bar.js';
import { Card } from './card.js';

const ADVICE = {
  domain: 'To split this, name your domains in the configuration, or tag tables with a domain.',
  owner: 'To split this, send the ownership facet on tables or on the jobs that write them.',
};

interface BreakdownCardProps {
  by: 'domain' | 'owner';
  breakdown: Breakdown;
  currency: string | null;
  link?: (name: string) => string;
}

export function BreakdownCard({ by, breakdown, currency, link }: BreakdownCardProps): ReactNode {
  const { count, top } = breakdown;
  const measure = top.some(({ monthly }) => monthly > 0) ? 'monthly' : 'findings';
  const most = Math.max(...top.map((entry) => entry[measure]));
  return (
    <Card
      title={`By ${by}`}
      aside={count > top.length && `The first ${top.length} of ${formatCount(count)}`}
    >
      {count === 0 && <p className="quiet">No finding is open.</p>}
      <ul className="bars">
        {top.map((entry) => (
          <li key={entry.name}>
            <a className="bare clip" href={link?.(entry.name)} title={entry.name}>
              <bdi>{entry.name}</bdi>
            </a>
            <span className="amount">
              <span className="quiet">{counted(entry.findings, 'finding')}</span>
              {currency !== null && entry.monthly > 0 && (
                <b>{formatMoney(entry.monthly, currency)}</b>
              )}
            </span>
            <Bar share={entry[measure] / most} />
          </li>
        ))}
      </ul>
      {count === 1 && top[0]?.name === NONE && <p className="quiet">{ADVICE[by]}</p>}
    </Card>
  );
}
