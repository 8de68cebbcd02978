/** Why nothing was promoted. `isSparks` tells a failed job from a request that could not be one. */
export class PromoteError extends Error {
  override name = 'PromoteError';

  constructor(
    message: string,
    readonly details: readonly string[] = [],
    readonly isSparks = false,
  ) {
    super(message);
  }
}
