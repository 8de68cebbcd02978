import type { Pair, Settings } from '@twinlake/contracts';
import type { Engine } from '@twinlake/engine';
import { counted } from '@twinlake/insight';
import { Allowance } from '@twinlake/verification';
import pMap from 'p-map';
import type { CheckReport } from './check-report.js';
import { Progress } from './terminal/progress.js';
import { examinerFor } from './verify-lake.js';

/** Checks pairs that the engine did not ask for, on what is left of the budget. Returns how many it left out. */
export async function verifyFurther(
  { engine, checks }: { engine: Engine; checks: CheckReport },
  pairs: readonly Pair[],
  sources: readonly string[],
  settings: Settings,
): Promise<number> {
  const { budget } = settings.verify;
  const allowance = new Allowance(budget);
  const millis = Object.values(checks.rungs).reduce((sum, rung) => sum + rung.millis, 0);
  allowance.spend({ bytes: checks.bytes, millis }, Date.now());
  const examiner = await examinerFor(sources, settings);
  const progress = new Progress(process.stderr);
  let left = pairs.length;

  const verify = async ({ contained, container }: Pair): Promise<void> => {
    if (allowance.isSpent(Date.now())) return;
    left -= 1;
    const request = engine.requestFor(contained, container);
    if (!request) return;
    const answer = await examiner.answer(request);
    allowance.spend(answer, Date.now());
    checks.add(answer);
    engine.apply(answer.facts);
    progress.update(`${counted(left, 'further pair')} to check`);
  };
  try {
    await pMap(pairs, verify, { concurrency: budget.concurrency, stopOnError: false });
  } finally {
    await examiner.close();
    progress.clear();
  }
  return left;
}
