import type { IncomingMessage } from 'node:http';
import { HttpStatus } from '@nestjs/common';
import { parseJson } from '@twinlake/openlineage';
import { readText, Refusal } from '@twinlake/service';
import { z } from 'zod';

const LIMIT = { standard: 100, most: 1000 };
const LIMIT_RULE = `must be a whole number from 1 to ${LIMIT.most}`;
export const CURSOR_RULE = 'must be the `next` of an earlier page';

/** A cursor names an event, an audit entry or a fact. None changes, so it keeps its place for ever. */
export function toCursor(sequence: number): string {
  return `e${sequence}`;
}

/** `?limit=&cursor=` asks for the first page, as if neither were given. */
export function emptyAsAbsent(value: unknown): unknown {
  return value === '' ? undefined : value;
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

/** `places` were read with one more than the page holds, to tell whether another follows. */
export function nextCursor(places: readonly number[], limit: number): string | null {
  const last = places[limit - 1];
  return last !== undefined && places.length > limit ? toCursor(last) : null;
}

export const resumeSchema = z.object({
  'Last-Event-ID': z
    .string()
    .regex(/^\d{0,15}$/, 'must be the id of an event, or 0')
    .describe('Resumes after this event. 0 replays all. Without it, only new events are sent')
    .optional(),
});

export function readLastEventId(header: string | undefined): number | null {
  const id = readParameters(resumeSchema, { 'Last-Event-ID': header })['Last-Event-ID'];
  return id ? Number(id) : null;
}

export function readParameters<Parameters>(
  schema: z.ZodType<Parameters>,
  given: unknown,
): Parameters {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const causes = result.error.issues.map(({ path, message }) =>
    `${path.join('.')} ${message}`.trim(),
  );
  throw new Refusal(HttpStatus.BAD_REQUEST, [...new Set(causes)].join('; '));
}

export async function readJsonBody<Body>(
  schema: z.ZodType<Body>,
  request: IncomingMessage,
  mostBytes: number,
): Promise<Body> {
  const body = parseJson(await readText(request, mostBytes));
  if (!body.ok) throw new Refusal(HttpStatus.BAD_REQUEST, body.reason);
  return readParameters(schema, body.value);
}
