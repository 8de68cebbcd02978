/**
 * Work that stops after each small piece, such as one table. A service lets its heartbeats and probes
 * through at these stops. The engine must be left alone until the work has ended.
 */
export type Steps<Result = void> = Generator<undefined, Result>;

/** Does the work in one go. */
export function finish<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
