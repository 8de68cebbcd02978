import { DEFAULT_PROMOTE, type HistorySettings, type PromoteSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { millis, section, text } from './value-schemas.js';
import { location } from './verify-schema.js';

const metastoreUrl = text.regex(
  /^thrift:\/\/[^/@\s]+(,thrift:\/\/[^/@\s]+)*$/,
  'must be a URL such as thrift://metastore:9083',
);

export const promoteSchema: z.ZodType<PromoteSettings> = section({
  warehouse: text.nullable().default(null),
  metastore: metastoreUrl.nullable().default(null),
  master: text.default(DEFAULT_PROMOTE.master),
  conf: z
    .record(z.string(), text, "must map Spark's properties to their values")
    .refine(
      (conf) => Object.keys(conf).every((key) => key.startsWith('spark.')),
      'has a key that does not start with spark.',
    )
    .default({}),
}).prefault({});

export const period = millis.refine((length) => length >= 1000, 'must be at least 1s');

export const historySchema: z.ZodType<HistorySettings | null> = section({
  location: text.pipe(location),
  every: period.default(300_000),
})
  .transform(({ every, ...rest }) => ({ ...rest, everyMillis: every }))
  .nullable()
  .default(null);
