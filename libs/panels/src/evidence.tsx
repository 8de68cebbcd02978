import type { Finding, Rung, RungName, ShownCheck } from '@twinlake/contracts';
import type { Comparison } from '@twinlake/contracts/console';
import { formatBytes, unknownsOf } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Badge } from './badges.js';
import { Step } from './step.js';
import { Time } from './time.js';
import { Verdicts } from './verdicts.js';

const RUNGS: Record<RungName, string> = {
  files: 'Files',
  columns: 'Types',
  counts: 'Counts',
  bounds: 'Bounds',
  sample: 'Sample',
  exact: 'Every row',
};

const MARKS = { supported: 'passed', refuted: 'failed', unknown: 'undecided' } as const;

interface EvidenceProps {
  finding: Finding;
  /** Left out while they are not known. */
  verdicts?: Comparison['verdicts'];
}

export function Evidence({ finding, verdicts }: EvidenceProps): ReactNode {
  const { reasons, review, check } = finding;
  return (
    <>
      <ul className="points">
        {reasons.map((reason, place) => (
          <li key={place}>{reason}</li>
        ))}
      </ul>
      {verdicts && (
        <>
          <p className="subhead">
            From metadata{' '}
            <span className="quiet">as of the latest events. “Container” is the keeper.</span>
          </p>
          <Verdicts verdicts={verdicts} />
        </>
      )}
      {review && (
        <>
          <p className="subhead">
            From a language model{' '}
            <span className="quiet">
              {review.model}, <Time at={review.reviewedAt} />. It proves nothing.
            </span>
          </p>
          <p>
            <Badge>{review.verdict}</Badge> <q>{review.reason}</q>
          </p>
        </>
      )}
      <p className="subhead">
        From the rows <CheckAge finding={finding} />
      </p>
      {check && check.outcome !== 'verified' && <p>{check.reason}</p>}
      {check && check.rungs.length > 0 && <Ladder rungs={check.rungs} />}
    </>
  );
}

function CheckAge({ finding: { check, resolution } }: { finding: Finding }): ReactNode {
  if (!check?.checkedAt) return <span className="quiet">none has been read</span>;
  return (
    <>
      <span className="quiet">
        checked <Time at={check.checkedAt} />
        {check.engine && ` by ${check.engine}`}
      </span>
      {!resolution && <Freshness check={check} />}
    </>
  );
}

function Freshness({ check: { fresh, outcome } }: { check: ShownCheck }): ReactNode {
  if (!fresh) return <Badge tone="warn">outdated by a write</Badge>;
  if (outcome === 'lagging') return <Badge tone="warn">the keeper lacks rows now</Badge>;
  return <Badge tone="good">no write seen since</Badge>;
}

function Ladder({ rungs }: { rungs: readonly Rung[] }): ReactNode {
  return (
    <ol className="steps">
      {Object.entries(RUNGS).map(([name, label]) => {
        const rung = rungs.findLast((climbed) => climbed.rung === name);
        return (
          <Step key={name} mark={rung ? MARKS[rung.verdict] : 'not run'} label={label}>
            {rung ? rung.reason : <span className="quiet">Not run</span>}
            {rung && rung.bytes > 0 && (
              <span className="quiet"> ({formatBytes(rung.bytes)} read)</span>
            )}
          </Step>
        );
      })}
    </ol>
  );
}

export function Unknowns({ finding }: { finding: Finding }): ReactNode {
  return (
    <ul className="points">
      {unknownsOf(finding).map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}
