import { CHANGE_TYPES, findingSchema, type FindingChange } from '@twinlake/contracts';
import { z } from 'zod';

/** A change of a finding, as a structured CloudEvents 1.0 object. */
export const findingEventSchema = z.object({
  specversion: z.literal('1.0'),
  id: z.string().describe('Counts from 1. An event keeps it however often it is delivered'),
  source: z.string().describe('Names the database that holds the event'),
  type: z.enum(CHANGE_TYPES.map((type) => `twinlake.duplicate.${type}` as const)),
  subject: z.string().describe("The finding's id"),
  time: z.iso.datetime(),
  datacontenttype: z.literal('application/json'),
  traceparent: z.string().optional().describe('Its W3C trace, where events are followed'),
  data: findingSchema,
});

export type FindingEvent = z.infer<typeof findingEventSchema>;

export function toFindingEvent(
  change: FindingChange,
  origin: { source: string; sequence: number; time: Date; trace?: string },
): FindingEvent {
  return {
    specversion: '1.0',
    id: String(origin.sequence),
    source: origin.source,
    type: `twinlake.duplicate.${change.type}`,
    subject: change.finding.id,
    time: origin.time.toISOString(),
    datacontenttype: 'application/json',
    ...(origin.trace && { traceparent: origin.trace }),
    data: change.finding,
  };
}
