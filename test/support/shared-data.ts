import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, it } from 'vitest';

const root = new URL('../../../shared/data/', import.meta.url);

export const sharedData = (path: string) => fileURLToPath(new URL(path, root));

/** A suite on the sample data beside the checkout. Without the data it skips, or fails in a CI that should have it. */
export function describeWithSharedData(name: string, suite: () => void) {
  if (existsSync(root)) return describe(name, suite);
  if (process.env.CI === 'true' && process.env.WITHOUT_SAMPLE_LAKES !== 'true')
    throw new Error(`"${name}" needs ../shared/data, and CI skips nothing`);
  console.warn(`Skipped "${name}": it needs the sample data in ../shared/data`);
  return describe.skip(name, () => it('needs ../shared/data'));
}
