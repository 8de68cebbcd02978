import type { CheckRequest, Settings, TableRef } from '@twinlake/contracts';
import type { Engine } from '@twinlake/engine';
import { counted, formatBytes } from '@twinlake/insight';
import { Allowance, Examiner, openEngines } from '@twinlake/verification';
import { CheckReport } from './check-report.js';
import { RequestQueue } from './request-queue.js';
import { catalogIn, openLocations } from './sources.js';
import { warn } from './terminal/output.js';
import type { Progress } from './terminal/progress.js';

/** Answers the engine's requests until it has none that is due, or the budget is spent. */
export async function verifyLake(
  engine: Engine,
  sources: readonly string[],
  settings: Settings,
  progress: Progress,
): Promise<CheckReport> {
  const { budget } = settings.verify;
  const examiner = await examinerFor(sources, settings);
  const allowance = new Allowance(budget);
  const queue = new RequestQueue();
  const report = new CheckReport();
  const running = new Set<Promise<void>>();
  let answered = 0;

  const answer = async (key: string, request: CheckRequest): Promise<void> => {
    const result = await examiner.answer(request);
    allowance.spend(result, Date.now());
    report.add(result);
    engine.apply(result.facts);
    queue.update(engine.takeRequests(), Date.now());
    queue.finish(key);
    answered += 1;
    progress.update(`${counted(answered, 'check')} so far, ${formatBytes(report.bytes)} read`);
  };

  try {
    queue.update(engine.takeRequests(), Date.now());
    for (;;) {
      const mayStart = running.size < budget.concurrency && !allowance.isSpent(Date.now());
      const next = mayStart ? queue.take() : undefined;
      if (next) {
        const task = answer(next.key, next.request).finally(() => running.delete(task));
        running.add(task);
      } else if (running.size > 0) await Promise.race(running);
      else break;
    }
  } finally {
    await Promise.allSettled(running);
    await examiner.close();
    progress.clear();
  }
  report.unfinished = queue.size;
  warnOfGaps(report);
  return report;
}

/** Checks each direction of one pair that SGB lets by. */
export async function verifyPair(
  engine: Engine,
  [a, b]: [TableRef, TableRef],
  sources: readonly string[],
  settings: Settings,
): Promise<void> {
  const examiner = await examinerFor(sources, settings);
  const report = new CheckReport();
  try {
    for (const [table, container] of [
      [a, b],
      [b, a],
    ] as const) {
      const request = engine.requestFor(table, container);
      if (!request) continue;
      const answer = await examiner.answer(request);
      report.add(answer);
      engine.apply(answer.facts);
    }
  } finally {
    await examiner.close();
  }
  warn(...report.unknown.map(({ table, reason }) => `${table.name}: ${reason}`));
}

/** A bucket is read only if it is configured or is an input: an event alone sends no request anywhere. */
export async function examinerFor(
  sources: readonly string[],
  settings: Settings,
): Promise<Examiner> {
  const { verify } = settings;
  const inputs = sources.filter((source) => source !== '-' && !catalogIn(source, settings));
  const locations = [...openLocations(settings), ...inputs];
  return new Examiner(await openEngines(settings, locations.filter(isReadable)), verify);
}

function isReadable(location: string): boolean {
  return !/^[a-z][a-z\d+.-]*:\//i.test(location) || /^(file|s3[an]?):/i.test(location);
}

function warnOfGaps({ unknown, unfinished }: CheckReport): void {
  if (unknown.length > 0) {
    warn(
      `${counted(unknown.length, 'check')} gave no verdict. The report and --format json say why.`,
    );
  }
  if (unfinished > 0) {
    warn(`verify.budget ran out with ${counted(unfinished, 'table')} still to be checked.`);
  }
}
