import { LIMITS, isLocation, type TableRef } from '@twinlake/contracts';
import { z } from 'zod';

export const UNSTORABLE_PROBLEM = 'holds a NUL character or a lone surrogate';
export const TOO_LONG_PROBLEM = `is longer than the limit of ${LIMITS.nameLength} characters`;

/** Whether PostgreSQL can hold the text, as `text` and inside `jsonb`. */
export function isStorable(text: string): boolean {
  return text.isWellFormed() && !text.includes('\0');
}

export const textSchema = z
  .string()
  .max(LIMITS.nameLength, TOO_LONG_PROBLEM)
  .refine(isStorable, UNSTORABLE_PROBLEM);

export const nameSchema = textSchema.regex(/\S/, 'is empty');

export const refSchema = z.object({ namespace: textSchema, name: nameSchema });

const PARTITION_FOLDER = /^[a-z_][\w.-]*=[^=]+$/i;

/**
 * The table that a dataset belongs to: for `/orders/dt=2024-01-01`, `/orders`.
 * A dataset that is not a partition folder is returned as the same object.
 */
export function tableOf(dataset: TableRef): TableRef {
  if (!dataset.name.includes('=') || !isLocation(dataset)) return dataset;
  const folders = dataset.name.split('/');
  const last = folders.findLastIndex((folder) => folder !== '');
  const above = folders.findLastIndex((folder) => folder !== '' && !PARTITION_FOLDER.test(folder));
  if (above === last) return dataset;
  return { namespace: dataset.namespace, name: folders.slice(0, above + 1).join('/') || '/' };
}

/** Equal for equal spellings. No name holds NUL, so two names never share a key. */
export function keyOf(ref: TableRef): string {
  return `${ref.namespace}\0${ref.name}`;
}

export function distinct(refs: TableRef[]): TableRef[] {
  if (refs.length < 2) return refs;
  return [...new Map(refs.map((ref) => [keyOf(ref), ref])).values()];
}
