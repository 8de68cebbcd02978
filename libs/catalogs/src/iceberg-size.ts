import { z } from 'zod';
import type { Listed } from './catalog.js';

const count = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

const summarySchema = z.object({
  'total-records': count,
  'total-files-size': count.optional(),
  // With delete files, the records include rows that are gone.
  'total-delete-files': z.literal('0').optional(),
});

/** The size in the summary of an Iceberg snapshot. Other statistics in catalogs are often out of date. */
export function sizeIn(summary: unknown): Listed['size'] {
  const { data } = summarySchema.safeParse(summary);
  return data && { rowCount: data['total-records'], bytes: data['total-files-size'] };
}
