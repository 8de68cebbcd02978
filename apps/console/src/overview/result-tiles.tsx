import type { Results } from '@twinlake/contracts';
import { counted, formatBytes, formatCount, formatMoney, formatPercent } from '@twinlake/insight';
import { Tile } from '@twinlake/panels';
import type { ReactNode } from 'react';

type Answers = Results['answers']['byConfidence']['likely'];

export function ResultTiles({ results }: { results: Results }): ReactNode {
  const { realised, underWay, answers } = results;
  const money = realised.monthly.map(({ amount, currency }) => formatMoney(amount, currency));
  const answered = answers.confirmed + answers.rejected;
  const levels = Object.entries(answers.byConfidence).filter(
    ([, level]) => level.precision !== null,
  );
  return (
    <>
      <Tile
        label="Realised saving"
        figure={money.join(' + ') || (realised.tables > 0 ? 'Unknown' : 'None yet')}
        unit={money.length > 0 ? 'a month' : undefined}
      >
        <p className="quiet">
          {realised.tables > 0
            ? `${counted(realised.tables, 'table')} dropped, ${formatBytes(realised.bytes)}. `
            : 'It counts tables dropped after a decision. '}
          {underWay.tables > 0 && (
            <a href="#/operate/removals">{counted(underWay.tables, 'removal')} under way</a>
          )}
        </p>
      </Tile>
      <Tile
        label="Owners' precision"
        figure={answered === 0 ? 'No answers yet' : formatPercent(answers.confirmed, answered)}
      >
        <p className="quiet">
          {answered === 0
            ? 'The share of answered findings that owners confirm.'
            : `Confirmed: ${levels.map(([name, level]) => `${shareOf(level)} ${name}`).join(', ')}.`}
        </p>
      </Tile>
    </>
  );
}

function shareOf({ confirmed, rejected }: Answers): string {
  return `${formatCount(confirmed)} of ${formatCount(confirmed + rejected)}`;
}
