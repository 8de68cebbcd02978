import type { IncomingMessage } from 'node:http';
import { HttpStatus } from '@nestjs/common';
import { parseJson } from '@twinlake/openlineage';
import { readText, Refusal } from '@twinlake/service';
import { z } from 'zod';

/** `?limit=&cursor=` asks for the first page, as if neither were given. */
export function emptyAsAbsent(value: unknown): unknown {
  return value === '' ? undefined : value;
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
