import type { ReactNode } from 'react';

const MARKS = {
  passed: { sign: '✓', tone: 'good' },
  failed: { sign: '✕', tone: 'bad' },
  undecided: { sign: '?', tone: 'plain' },
  'not run': { sign: '–', tone: 'plain' },
};

interface StepProps {
  mark: keyof typeof MARKS;
  label: string;
  children: ReactNode;
}

/** One line of evidence, for a list of the class `steps`. */
export function Step({ mark, label, children }: StepProps): ReactNode {
  const { sign, tone } = MARKS[mark];
  return (
    <li>
      <span className={`mark ${tone}`} role="img" aria-label={mark} title={mark}>
        {sign}
      </span>
      <b>{label}</b>
      <div>{children}</div>
    </li>
  );
}
