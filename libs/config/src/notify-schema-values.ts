import { LANGUAGES } from '@twinlake/contracts';
import { z } from 'zod';
import { names, text } from './value-schemas.js';

export const language = text.toLowerCase().transform((value, context) => {
  const known = LANGUAGES.find((name) => name.toLowerCase() === value.replace('_', '-'));
  if (!known) context.addIssue(`must be one of ${LANGUAGES.join(', ')}`);
  return known ?? z.NEVER;
});

export const slackUsers = names
  .pipe(z.array(z.string().regex(/^[UW][A-Z\d]+$/, "must be a user's id, such as U0123ABCD")))
  .default([]);
