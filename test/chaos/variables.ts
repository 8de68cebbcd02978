/** A whole number from the environment. A mistake in it must not pass for the default. */
export function wholeNumber(name: string, byDefault: number): number {
  const value = process.env[name];
  if (!value) return byDefault;
  if (!/^\d+$/.test(value)) throw new Error(`${name} must be a whole number, not "${value}"`);
  return Number(value);
}

export const SEED = wholeNumber('CHAOS_SEED', 1);
