import { DEFAULT_SETTINGS, type RenameSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { onOrOff, section, text } from './value-schemas.js';

const usual = DEFAULT_SETTINGS.renames;

const group = z
  .array(
    text.regex(/[\p{L}\p{N}]/u, 'must have a letter or a digit'),
    'must be a list of words that mean the same, such as [customer, client]',
  )
  .min(2, 'must list at least two words');

export const renamesSchema: z.ZodType<RenameSettings> = section({
  guess: onOrOff.default(usual.guess),
  byPlace: onOrOff.default(usual.byPlace),
  starterSet: onOrOff.default(usual.starterSet),
  synonyms: z.array(group, 'must be a list of groups of words').default([]),
}).prefault({});
