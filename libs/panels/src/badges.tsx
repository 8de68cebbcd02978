import type { Confidence, Finding } from '@twinlake/contracts';
import type { ReactNode } from 'react';
import { CONFIDENCE_MEANINGS } from './wording.js';

export type Tone = 'plain' | 'good' | 'info' | 'warn' | 'bad' | 'accent';

const CONFIDENCE_TONES: Record<Confidence, Tone> = {
  verified: 'good',
  likely: 'info',
  suspected: 'warn',
};

interface BadgeProps {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'plain', title, children }: BadgeProps): ReactNode {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function ConfidenceBadge({ confidence }: { confidence: Confidence }): ReactNode {
  return (
    <Badge tone={CONFIDENCE_TONES[confidence]} title={CONFIDENCE_MEANINGS[confidence]}>
      {confidence}
    </Badge>
  );
}

export function FindingBadges({
  finding: { confidence, relation, check },
}: {
  finding: Pick<Finding, 'confidence' | 'relation'> & Partial<Pick<Finding, 'check'>>;
}): ReactNode {
  return (
    <>
      <ConfidenceBadge confidence={confidence} />
      {relation !== 'unknown' && check?.outcome !== 'lagging' && <Badge>{relation}</Badge>}
    </>
  );
}
