import type { Rejection, Settings } from '@twinlake/contracts';
import { Engine } from '@twinlake/engine';
import { counted } from '@twinlake/insight';
import { readEvent, type Reading } from '@twinlake/openlineage';
import { Intake, type Refusal } from './intake.js';
import { requiredReview } from './settings.js';
import type { CheckReport } from './check-report.js';
import type { ReviewReport } from './review-report.js';
import { Progress } from './terminal/progress.js';

export interface Lake {
  /** Settled, and so ready for queries. */
  engine: Engine;
  rejected: Rejection[];
  /** Set if the rows were checked. */
  checks?: CheckReport;
  /** Set if a model was asked. */
  reviews?: ReviewReport;
}

export async function loadLake(
  sources: readonly string[],
  settings: Settings,
  { verify, review }: { verify?: boolean; review?: boolean } = {},
): Promise<Lake> {
  const model = review ? requiredReview(settings) : null;
  const lake = await readLake(sources, settings, { verify, review });
  const progress = new Progress(process.stderr);
  if (verify) {
    const { verifyLake } = await import('./verify-lake.js');
    lake.checks = await verifyLake(lake.engine, sources, settings, progress);
  }
  // The rows go first: what they settle needs no opinion.
  if (model) {
    const { reviewLake } = await import('./review-lake.js');
    lake.reviews = await reviewLake(lake.engine, model, progress);
  }
  return lake;
}

/** The engine has its requests for checks and reviews ready, and none is answered yet. */
export async function readLake(
  sources: readonly string[],
  settings: Settings,
  { verify, review = false }: { verify?: boolean; review?: boolean },
): Promise<Lake> {
  const engine = new Engine(settings, verify ? settings.verify : undefined, { reviews: review });
  const complete = review ? (await import('./review-lake.js')).withReviewClaims : undefined;
  const progress = new Progress(process.stderr);
  const intake = new Intake(settings, progress);
  await intake.read(sources, (events) => addEvents(engine, events, complete));

  progress.announce(`Comparing the tables of ${counted(intake.accepted, 'event')}`);
  engine.settle();
  progress.clear();
  return { engine, rejected: intake.rejected };
}

function addEvents(
  engine: Engine,
  events: readonly unknown[],
  complete: (reading: Reading, event: unknown) => Reading = (reading) => reading,
): Refusal[] {
  const now = Date.now();
  const refusals: Refusal[] = [];
  events.forEach((event, index) => {
    const reading = complete(readEvent(event, now), event);
    if (reading.ok) for (const fact of reading.facts) engine.add(fact);
    else refusals.push({ index, reason: reading.reason });
  });
  return refusals;
}
