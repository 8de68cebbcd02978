import type { Trend } from '@twinlake/contracts/console';
import { formatCount } from '@twinlake/insight';
import { Card } from '@twinlake/panels';
import type { ReactNode } from 'react';

type Point = Trend['points'][number];

const LABELS: Record<Trend['unit'], Intl.DateTimeFormatOptions> = {
  hour: { weekday: 'short', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' },
  day: { month: 'short', day: 'numeric', timeZone: 'UTC' },
};

const LEGEND = (
  <ul className="inline-list legend">
    <li className="open">Open</li>
    <li className="detected">New</li>
    <li className="resolved">Resolved</li>
  </ul>
);

/** The picture's units are one period across and one finding up. */
export function TrendCard({ trend: { unit, points } }: { trend: Trend }): ReactNode {
  const top = roundedUp(Math.max(...points.flatMap((at) => [at.open, at.detected, at.resolved])));
  const format = new Intl.DateTimeFormat('en', LABELS[unit]);
  const label = (point?: Point): string => (point ? format.format(new Date(point.at)) : '');
  const sum = (series: 'detected' | 'resolved'): string =>
    formatCount(points.reduce((total, point) => total + point[series], 0));
  const steps = points.map(({ open }, place) => `${place} ${top - open}H${place + 1}`).join('L');
  return (
    <Card title="Findings over time" aside={LEGEND}>
      <div className="trend">
        <div className="trend-scale" aria-hidden="true">
          {[top, top / 2, 0].map((count) => (
            <span key={count}>{formatCount(count)}</span>
          ))}
        </div>
        <svg
          viewBox={`0 0 ${points.length} ${top}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`${sum('detected')} new and ${sum('resolved')} resolved in ${points.length} ${unit}s`}
        >
          <path
            className="grid"
            d={[0, top / 2, top].map((y) => `M0 ${y}H${points.length}`).join('')}
          />
          <path className="area" d={`M0 ${top}L${steps}V${top}Z`} />
          <path className="open" d={`M${steps}`} />
          {points.map((point, place) => (
            <g key={point.at}>
              <title>{`${label(point)}: ${point.detected} new, ${point.resolved} resolved, ${point.open} open`}</title>
              <rect className="slot" x={place} width={1} height={top} />
              {(['detected', 'resolved'] as const).map((series, side) => (
                <rect
                  key={series}
                  className={series}
                  x={place + 0.18 + side * 0.34}
                  y={top - point[series]}
                  width={0.3}
                  height={point[series]}
                />
              ))}
            </g>
          ))}
        </svg>
        <div className="trend-times" aria-hidden="true">
          {[0, points.length >> 1, -1].map((place) => (
            <span key={place}>{label(points.at(place))}</span>
          ))}
        </div>
      </div>
    </Card>
  );
}

/** To an even number with few digits, so that the middle of the scale is whole too. */
function roundedUp(most: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, most) / 2)));
  return Math.max(1, Math.ceil(most / step)) * step;
}
