import type { z } from 'zod';
import { LakeError } from '../lake-error.js';

/** Parses `json`, or names the place at which it is wrong without quoting it. */
export function shaped<T>(shape: z.ZodType<T>, json: unknown, what: string): T {
  const result = shape.safeParse(json);
  if (result.success) return result.data;
  const place = result.error.issues[0]?.path.join('.');
  throw new LakeError('corrupt', `${what} has no valid ${place || 'content'}`);
}
