/**
 * Work that stops after each small piece, such as one table. A service lets its heartbeats and probes
 * through at these stops. The engine must be left alone until the work has ended.
 */
export type Steps<Result = void> = Generator<undefined, Result>;

/** For loops whose turns are too short to be worth a stop each. */
export const SMALL_TASKS_A_STEP = 1000;

/** Does the work in one go. */
export function finish<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
