import { compareRefs } from '@twinlake/contracts';
import type { ReviewRequest, ReviewSettings, TableRef } from '@twinlake/contracts';
import type { Engine } from '@twinlake/engine';
import { counted } from '@twinlake/insight';
import { CommandLedger, Reviewer } from '@twinlake/review';
import pMap from 'p-map';
import { ReviewReport } from './review-report.js';
import { warn } from './terminal/output.js';
import { Progress } from './terminal/progress.js';

export { withReviewClaims } from '@twinlake/review';

/** After this many in a row, each further finding would only add its own time-out to the wait. */
const MOST_UNANSWERED = 5;

/** Answers the engine's requests for reviews, the highest saving first, and each at most once. */
export async function reviewLake(
  engine: Engine,
  settings: ReviewSettings,
  progress: Progress,
  isWanted: (request: ReviewRequest) => boolean = () => true,
): Promise<ReviewReport> {
  const ledger = new CommandLedger(settings.cache);
  const reviewer = await Reviewer.open(settings, ledger);
  const report = new ReviewReport(settings.model);
  const due = new Map<string, ReviewRequest>();
  const tried = new Set<string>();
  let unanswered = 0;
  let reviewed = 0;

  // A verdict can change other tables' keepers, and so their requests.
  const update = (): void => {
    for (const { key, request } of engine.takeReviewRequests()) {
      const isDue = request && isWanted(request) && !tried.has(key + request.digest);
      if (isDue) due.set(key, request);
      else due.delete(key);
    }
  };

  const answer = async (key: string): Promise<void> => {
    const request = due.get(key);
    if (!request) return;
    due.delete(key);
    tried.add(key + request.digest);
    const isDown = unanswered >= MOST_UNANSWERED;
    const outcome = await (isDown ? reviewer.fromCache(request) : reviewer.review(request));
    if (!outcome) {
      report.unfinished += 1;
      report.stoppedBy = isDown ? 'endpoint' : 'budget';
      return;
    }
    if (outcome.cause === 'unavailable' || outcome.cause === 'timeout') unanswered += 1;
    else if (!outcome.isCached) unanswered = 0;
    report.add(outcome);
    engine.apply([outcome.fact]);
    update();
    progress.update(`${counted(++reviewed, 'review')} so far`);
  };

  try {
    update();
    while (due.size > 0) {
      const keys = [...due].sort(([, a], [, b]) => b.priority - a.priority).map(([key]) => key);
      await pMap(keys, answer, { concurrency: settings.concurrency });
    }
  } finally {
    progress.clear();
  }
  report.hidden = engine.decided().filter(({ resolution }) => resolution === 'reviewed');
  warnOfGaps(report);
  if (ledger.problem) warn(`Answers could not be kept. Set review.cache. ${ledger.problem}`);
  return report;
}

/** Reviews the finding that one of the two tables has on the other. */
export async function reviewPair(
  engine: Engine,
  pair: [TableRef, TableRef],
  settings: ReviewSettings,
): Promise<ReviewReport> {
  const isOfPair = ({ table, keeper }: ReviewRequest): boolean =>
    [table, keeper].every(({ ref }) => pair.some((one) => compareRefs(one, ref) === 0));
  const report = await reviewLake(engine, settings, new Progress(process.stderr), isOfPair);
  if (report.unfinished === 0 && Object.values(report.verdicts).every((count) => count === 0)) {
    warn('The model was not asked: only a suspected finding is reviewed, and this pair is none.');
  }
  return report;
}

function warnOfGaps({ failures, unfinished, stoppedBy }: ReviewReport): void {
  const [first] = failures;
  if (first) warn(`${counted(failures.length, 'review')} failed. The first: ${first.reason}`);
  if (!stoppedBy) return;
  const cause = stoppedBy === 'budget' ? 'review.budget ran out' : 'The model stopped answering';
  warn(`${cause} with ${counted(unfinished, 'finding')} still to be reviewed.`);
}
