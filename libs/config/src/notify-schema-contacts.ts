import { z } from 'zod';
import { language, slackUsers } from './notify-schema-values.js';
import { secretSection } from './secret-section.js';
import { httpUrl } from './url-schemas.js';
import { names, text } from './value-schemas.js';

const contact = secretSection({
  slack: text
    .regex(/^[UWCG][A-Z\d]+$/, 'must be the id of a user or a channel, such as C0123ABCD')
    .nullable()
    .default(null),
  teams: httpUrl.nullable().default(null),
  email: text
    .regex(z.regexes.html5Email, 'must be one address, such as data@example.com')
    .nullable()
    .default(null),
  members: slackUsers,
  language: language.nullable().default(null),
}).refine(({ slack, teams, email }) => slack ?? teams ?? email, {
  error: 'needs one of slack, teams and email',
  when: ({ issues }) => issues.length === 0,
});

export const contactsByName = z
  .record(z.string(), contact, 'must map each name to its slack, teams or email')
  .superRefine((contacts, context) => {
    const seen = new Set<string>();
    for (const name of Object.keys(contacts)) {
      const folded = name.trim().normalize().toLowerCase();
      const message = 'differs from an earlier name only in letter case, which is ignored';
      if (seen.has(folded)) context.addIssue({ code: 'custom', path: [name], message });
      seen.add(folded);
    }
  })
  .default({});

const domain = z
  .string()
  .toLowerCase()
  .regex(/^@?[a-z\d-]+(\.[a-z\d-]+)*$/, 'must be a domain, such as example.com')
  .transform((value) => value.replace('@', ''));

export const emailDomains = names.pipe(z.array(domain)).default([]);
