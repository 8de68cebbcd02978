import { z } from 'zod';
import { emptyAsAbsent, readParameters } from './parameters.js';

const LIMIT = { standard: 100, most: 1000 };
const LIMIT_RULE = `must be a whole number from 1 to ${LIMIT.most}`;
export const CURSOR_RULE = 'must be the `next` of an earlier page';

/** A cursor names an event, an audit entry or a fact. None changes, so it keeps its place for ever. */
export function toCursor(sequence: number): string {
  return `e${sequence}`;
}

export const pageSchema = z.object({
  limit: z
    .preprocess(
      (value) => (typeof value === 'string' && /^\d+$/.test(value) ? +value : emptyAsAbsent(value)),
      z.int(LIMIT_RULE).min(1, LIMIT_RULE).max(LIMIT.most, LIMIT_RULE).default(LIMIT.standard),
    )
    .optional(),
  cursor: z
    .preprocess(
      emptyAsAbsent,
      z
        .string(CURSOR_RULE)
        .regex(/^e[1-9]\d{0,14}$/, CURSOR_RULE)
        .describe('The `next` of the page before')
        .optional(),
    )
    .optional(),
});

export interface Page {
  limit: number;
  /** The number of the event, entry or fact that the cursor names. */
  after: number | null;
}

export function readPage(query: unknown): Page {
  const { limit = LIMIT.standard, cursor } = readParameters(pageSchema, query);
  return { limit, after: cursor === undefined ? null : Number(cursor.slice(1)) };
}

export const next = z
  .string()
  .nullable()
  .describe('The cursor of the next page, or null on the last');

export const badPage = 'The limit or the cursor is not valid';

/** `rows` were read with one more than the page holds, to tell whether another follows. */
export function pageOf<Row>(
  rows: readonly Row[],
  limit: number,
  placeOf: (row: Row) => number,
): { rows: Row[]; next: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next: last ? toCursor(placeOf(last)) : null };
}
