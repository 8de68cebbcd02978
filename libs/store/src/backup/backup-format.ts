import { z } from 'zod';
import type { Migration } from '../migrations.js';

/**
 * A backup is JSON Lines: a head, a line for each row, and an end. Its rows have the columns that the
 * head's migrations give, so a later version loads them into that schema and then migrates it.
 */
export const BACKUP_FORMAT = 1;

export const headSchema = z.object({
  twinlake: z.literal('backup'),
  format: z.int(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
});

export const lineSchema = z.union([
  z.object({ table: z.string(), row: z.object({}) }),
  z.object({ end: z.record(z.string(), z.int()) }),
]);

/** The number of rows in each table. */
export type RowCounts = Record<string, number>;

/** Nobody stays signed in, and no question waits for an answer. */
export const PASSING_TABLES = ['sessions', 'inquiries'];

/** The names that the migrations create. Anything else in the database is not Twinlake's. */
export function createdBy(migrations: readonly Migration[], kind: 'TABLE' | 'FUNCTION'): string[] {
  const creation = new RegExp(`^CREATE (?:UNLOGGED )?${kind} "(\\w+)"`, 'gm');
  return migrations.flatMap(({ script }) =>
    Array.from(script.matchAll(creation), ([, name = '']) => name),
  );
}
