import { findingEventSchema } from '@twinlake/messaging';
import { parseJson } from '@twinlake/openlineage';
import { z } from 'zod';

/** A duplicate event, with the exact text in which it was published. */
export interface PublishedEvent {
  source: string;
  id: string;
  findingId: string;
  text: string;
  trace?: string;
}

/** Fits in a header and an index, and has no full stop, which separates the signed parts. */
const identifier = z.string().regex(/^[\w:-]{1,200}$/);

/** The finding is not looked into, so that the events of a newer detector still pass. */
const envelope = findingEventSchema.extend({
  id: identifier,
  subject: identifier,
  data: z.object({}),
});

/** Throws if the text is no duplicate event. The error quotes none of it. */
export function readPublishedEvent(text: string): PublishedEvent {
  const json = parseJson(text);
  if (!json.ok) throw new Error('It is not JSON');
  const result = envelope.safeParse(json.value);
  if (!result.success) {
    const fields = result.error.issues.map((issue) => issue.path.join('.') || 'the whole value');
    throw new Error(`These are missing or wrong: ${fields.join(', ')}`);
  }
  const { source, id, subject, traceparent } = result.data;
  return { source, id, findingId: subject, text, trace: traceparent };
}
