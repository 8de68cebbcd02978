import { LOG_LEVELS, type LogSettings, type TraceSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { secretSection } from './secret-section.js';
import { httpUrl } from './url-schemas.js';
import { oneOf, section, text } from './value-schemas.js';

export const logSchema: z.ZodType<LogSettings> = section({
  level: oneOf(LOG_LEVELS).default('error'),
}).prefault({});

export const tracesSchema: z.ZodType<TraceSettings | null> = secretSection({
  url: httpUrl.transform((url) =>
    new URL(url).pathname === '/' ? new URL('v1/traces', url).href : url,
  ),
  headers: z.record(z.string(), text, 'must map each header to its value').default({}),
  sample: text
    .transform(Number)
    .refine((share) => share >= 0 && share <= 1, 'must be a number from 0 to 1')
    .default(1),
})
  .nullable()
  .default(null);
