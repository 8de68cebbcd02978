import type { Tally, Totals } from '@twinlake/contracts/console';
import { counted, formatBytes, formatCount, formatMoney } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { ConfidenceBadge } from './badges.js';
import { CONFIDENCE_MEANINGS } from './wording.js';

interface TileProps {
  label: string;
  figure: string;
  unit?: string;
  children: ReactNode;
}

export function Tile({ label, figure, unit, children }: TileProps): ReactNode {
  return (
    <section className="card tile">
      <h2>{label}</h2>
      <p className="figure">
        {figure} {unit && <span>{unit}</span>}
      </p>
      {children}
    </section>
  );
}

interface SavingTilesProps {
  totals: Totals;
  link?: (confidence: string) => string;
}

export function SavingTiles({ totals, link }: SavingTilesProps): ReactNode {
  const { open, byConfidence, currency } = totals;
  const cost = ({ monthly }: Tally): string =>
    currency === null ? 'Unknown' : formatMoney(monthly, currency);
  return (
    <>
      <Tile label="Open findings" figure={formatCount(open.findings)}>
        <ul className="inline-list">
          {(['verified', 'likely', 'suspected'] as const).map((confidence) => (
            <li key={confidence} title={CONFIDENCE_MEANINGS[confidence]}>
              <a className="bare" href={link?.(confidence)}>
                {formatCount(byConfidence[confidence].findings)}{' '}
                <ConfidenceBadge confidence={confidence} />
              </a>
            </li>
          ))}
        </ul>
      </Tile>
      <Tile
        label="Possible saving"
        figure={open.findings > 0 ? cost(open) : 'None'}
        unit={currency === null ? undefined : 'a month'}
      >
        <p className="quiet">
          {currency !== null &&
            `If every finding is right: ${formatBytes(open.bytes)}. Proved so far: ${cost(byConfidence.verified)}. `}
          {open.unpriced > 0 && `No size or run time for ${counted(open.unpriced, 'table')}.`}
        </p>
      </Tile>
    </>
  );
}
