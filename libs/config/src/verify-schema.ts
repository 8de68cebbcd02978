import { DEFAULT_PRICES, DEFAULT_VERIFY, mayCarryPassword } from '@twinlake/contracts';
import type { Prices, S3Settings, Settings, VerifySettings } from '@twinlake/contracts';
import { z } from 'zod';
import { address } from './url-schemas.js';
import { count, millis, names, onOrOff, section, text } from './value-schemas.js';

const SIZE = /^(\d+(?:\.\d+)?) *(?:([kmgtp])(i?))?b$/;
const LOCATION = /^(\/|file:(\/\/)?\/(?!\/)|s3[an]?:\/\/[a-z\d][\w.-]*(\/|$))/i;
const LEAST_MEMORY = 128e6;

const bytes = text.toLowerCase().transform((value, context) => {
  const [, amount, prefix, binary] = SIZE.exec(value) ?? [];
  const power = prefix === undefined ? 0 : 'kmgtp'.indexOf(prefix) + 1;
  const size = Math.round(Number(amount) * (binary ? 1024 : 1000) ** power);
  if (size > 0) return size;
  context.addIssue('must be a size above zero with its unit, such as 500MB or 2GiB');
  return z.NEVER;
});

const duration = millis.refine((length) => length > 0, 'must be above zero');

/** A decimal comma is refused: 1,500 could mean either. */
const price = text
  .regex(/^(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?$/i, 'must be a number from 0, such as 23 or 0.35')
  .transform(Number);

export const location = z
  .string()
  .regex(LOCATION, 'must be an absolute path or an s3:// URL. Other stores are read through Trino')
  .refine((value) => !value.includes('*'), 'holds a *; give the folder, which covers all under it');

const trino = section({
  url: address,
  user: text.default('twinlake'),
  password: text.nullable().default(null),
  catalogs: z
    .record(z.string(), names, 'must map each namespace to its catalogs')
    .refine((map) => Object.values(map).flat().length > 0, 'must name at least one catalog'),
});

const usual = DEFAULT_VERIFY.budget;

const budget = section({
  bytesPerCheck: bytes.default(usual.bytesPerCheck),
  timePerCheck: duration
    .refine((length) => length <= 86_400_000, 'must be at most a day')
    .default(usual.millisPerCheck),
  bytesPerDay: bytes.default(usual.bytesPerDay),
  timePerDay: duration.default(usual.millisPerDay),
  concurrency: count
    .refine((checks) => checks <= 64, 'must be at most 64')
    .default(usual.concurrency),
  memory: bytes
    .refine((size) => size >= LEAST_MEMORY, 'must be at least 128MB')
    .default(usual.memoryBytes),
})
  .prefault({})
  .transform(({ timePerCheck, timePerDay, memory, ...rest }) => ({
    ...rest,
    millisPerCheck: timePerCheck,
    millisPerDay: timePerDay,
    memoryBytes: memory,
  }));

export const verifySchema: z.ZodType<VerifySettings> = section({
  locations: names.pipe(z.array(location)).default([]),
  trino: trino.nullable().default(null),
  budget,
  sampleRows: count
    .refine((rows) => rows <= 100_000, 'must be at most 100000')
    .default(DEFAULT_VERIFY.sampleRows),
  lag: millis.default(DEFAULT_VERIFY.lagMillis),
  recheck: duration.default(DEFAULT_VERIFY.recheckMillis),
})
  .prefault({})
  .transform(({ lag, recheck, ...rest }) => ({ ...rest, lagMillis: lag, recheckMillis: recheck }));

/** Removal signs in to the server that `verify.trino` names. */
export function checkTrinoPasswords(
  settings: Pick<Settings, 'verify' | 'removal'>,
  context: z.RefinementCtx,
): void {
  const url = settings.verify.trino?.url ?? '';
  if (!URL.canParse(url) || mayCarryPassword(new URL(url))) return;
  for (const key of ['verify', 'removal'] as const) {
    if (!settings[key].trino?.password) continue;
    const message = 'would be sent in the clear: verify.trino.url must be https, or on loopback';
    context.addIssue({ code: 'custom', path: [key, 'trino', 'password'], message });
  }
}

export const s3Schema: z.ZodType<S3Settings> = section({
  endpoint: address.nullable().default(null),
  region: text.nullable().default(null),
  pathStyle: onOrOff.nullable().default(null),
  accessKeyId: text.optional(),
  secretAccessKey: text.optional(),
})
  .refine(
    ({ accessKeyId, secretAccessKey }) => !accessKeyId === !secretAccessKey,
    'must have both accessKeyId and secretAccessKey, or neither',
  )
  .prefault({})
  .transform(({ accessKeyId, secretAccessKey, ...rest }) => ({
    ...rest,
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : null,
  }));

export const pricesSchema: z.ZodType<Prices> = section({
  currency: text.max(16, 'must be at most 16 characters').default(DEFAULT_PRICES.currency),
  storagePerTerabyteMonth: price.default(DEFAULT_PRICES.storagePerTerabyteMonth),
  computePerHour: price.default(DEFAULT_PRICES.computePerHour),
}).prefault({});
