import { DEFAULT_SETTINGS, PRESETS, type Settings } from '@twinlake/contracts';
import { z } from 'zod';
import { authSchema } from './auth-schema.js';
import { catalogsSchema } from './catalogs-schema.js';
import { kafkaSchema } from './kafka-schema.js';
import { notifySchema } from './notify-schema.js';
import { historySchema, promoteSchema } from './promote-schema.js';
import { checkRemoval, removalSchema } from './removal-schema.js';
import { renamesSchema } from './renames-schema.js';
import { reviewSchema } from './review-schema.js';
import { schemaChangesSchema } from './schema-changes-schema.js';
import { logSchema, tracesSchema } from './telemetry-schema.js';
import {
  count,
  days,
  listOf,
  names,
  oneOf,
  onOrOff,
  section,
  text,
  threshold,
} from './value-schemas.js';
import { checkTrinoPasswords, pricesSchema, s3Schema, verifySchema } from './verify-schema.js';

const usual = DEFAULT_SETTINGS.rules;

const globsByName = z.record(z.string(), names, 'must map each name to its globs');

/** An empty list could mean everything or nothing, and nothing would pass every CI gate. */
const scopeSide = names
  .refine((list) => list.length > 0, 'is an empty list; leave it out to include everything')
  .nullable()
  .default(null);

const aliasGroup = z
  .array(section({ namespace: text, name: text }), 'must be a list of the names of one table')
  .min(2, 'must list at least two names of the table');

const exception = section({
  tables: names.refine((list) => list.length > 0, 'is missing'),
  keepers: scopeSide,
  reason: text,
});

const rules = section({
  template: threshold(usual.template, z.int().min(2), 'a whole number from 2'),
  columnShare: threshold(usual.columnShare, z.number().max(1), 'a number from 0 to 1'),
  fewColumns: threshold(usual.fewColumns, z.int(), 'a whole number'),
  rollingState: onOrOff.default(usual.rollingState),
  union: onOrOff.default(usual.union),
  versions: onOrOff.default(usual.versions),
  newValues: onOrOff.default(usual.newValues),
  slices: onOrOff.default(usual.slices),
  history: onOrOff.default(usual.history),
  joins: onOrOff.default(usual.joins),
});

/** The configuration file. A key that is absent or empty takes its default. */
export const settingsSchema: z.ZodType<Settings> = section({
  preset: oneOf(PRESETS).default(DEFAULT_SETTINGS.preset),
  domains: globsByName.default({}),
  layers: globsByName.nullable().default(null),
  owners: globsByName.default({}),
  exceptions: listOf(exception).default([]),
  scope: section({ domains: scopeSide, layers: scopeSide }).prefault({}),
  namespaces: z.record(z.string(), text, 'must map each namespace to another').default({}),
  aliases: z.array(aliasGroup, 'must be a list of groups of names').default([]),
  temporary: names.default([]),
  rules: rules.prefault({}),
  renames: renamesSchema,
  readerWindow: days.default(DEFAULT_SETTINGS.readerWindowDays),
  horizon: days.default(DEFAULT_SETTINGS.horizonDays),
  horizonFacts: count.default(DEFAULT_SETTINGS.horizonFacts),
  kafka: kafkaSchema,
  notify: notifySchema,
  schemaChanges: schemaChangesSchema,
  catalogs: catalogsSchema,
  promote: promoteSchema,
  history: historySchema,
  verify: verifySchema,
  review: reviewSchema,
  removal: removalSchema,
  s3: s3Schema,
  prices: pricesSchema,
  auth: authSchema,
  log: logSchema,
  traces: tracesSchema,
  dbt: section({ namespace: text.nullable().default(null) }).prefault({}),
})
  .superRefine(checkRemoval)
  .superRefine(checkTrinoPasswords)
  .transform(({ readerWindow, horizon, ...rest }) => ({
    ...rest,
    readerWindowDays: readerWindow,
    horizonDays: horizon,
  }));
