import { completion, declaration, type Happening, type Run, start } from './happenings.js';

const BEGINNING = Date.parse('2020-01-01T00:00:00Z') * 1000;
const SECOND = 1_000_000;
const HOUR = 3600 * SECOND;

/**
 * A lake that stays as it is, in which each job copies its table again every hour. The events of a
 * job share a number, so that they can share a route and keep their order.
 */
export function* reruns(jobs: number): Generator<{ job: number; happening: Happening }, never> {
  const runs = Array.from({ length: jobs }, (_, job): Run => {
    const columns = Array.from({ length: 12 }, (_, column) => `f${job}_c${column}`);
    return {
      job: `job_${job}`,
      source: `shop.t${job}`,
      output: { name: `shop.t${job}_copy`, columns },
    };
  });
  for (const [job, { source, output }] of runs.entries()) {
    const table = { name: source, columns: output.columns };
    yield { job, happening: declaration(BEGINNING + job * SECOND, table) };
  }
  for (let hour = 1; ; hour += 1) {
    for (const [job, run] of runs.entries()) {
      const began = BEGINNING + hour * HOUR + job * SECOND;
      const end = began + 60.5 * SECOND;
      yield { job, happening: start(began, end, run) };
      yield { job, happening: completion(end, run) };
    }
  }
}
