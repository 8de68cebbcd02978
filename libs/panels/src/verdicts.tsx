import type { Comparison } from '@twinlake/contracts/console';
import { counted } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Step } from './step.js';

const STAGES = { sgb: 'Schemas', dlp: 'Layers', ltp: 'Lineage', rules: 'Rules' };

/** Each stage and each rule that objects has a line. The rules that do not are folded into one. */
export function Verdicts({ verdicts }: Pick<Comparison, 'verdicts'>): ReactNode {
  const silent = verdicts.filter(({ stage, pass }) => stage === 'rules' && pass);
  return (
    <ol className="steps">
      {verdicts
        .filter((verdict) => !silent.includes(verdict))
        .map(({ stage, rule, pass, reason }) => (
          <Step key={rule ?? stage} mark={pass ? 'passed' : 'failed'} label={STAGES[stage]}>
            {rule && <code>{rule}</code>} {reason}
          </Step>
        ))}
      {silent.length > 0 && (
        <Step mark="passed" label="Rules">
          <details>
            <summary>No objection from {counted(silent.length, 'rule')}</summary>
            <ul className="points">
              {silent.map(({ rule, reason }) => (
                <li key={rule}>
                  <code>{rule}</code> {reason}
                </li>
              ))}
            </ul>
          </details>
        </Step>
      )}
    </ol>
  );
}
