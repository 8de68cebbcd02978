import type { SlackSettings, SmtpSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { slackUsers } from './notify-schema-values.js';
import { secretSection } from './secret-section.js';
import { httpUrl, urlOf, withoutLastSlashes } from './url-schemas.js';
import { text } from './value-schemas.js';

const token = text.regex(/^[!-~]*$/, 'must be printable ASCII without spaces');

export const slackSchema: z.ZodType<SlackSettings> = secretSection({
  botToken: token.refine(
    (value) => !value.startsWith('xapp-'),
    "is an app-level token; the bot's starts with xoxb-",
  ),
  appToken: token
    .refine((value) => !value.startsWith('xox'), 'must be an app-level token, xapp-…')
    .nullable()
    .default(null),
  signingSecret: token.nullable().default(null),
  admins: slackUsers,
  apiUrl: httpUrl
    .transform((url) => `${withoutLastSlashes(url)}/`)
    .default('https://slack.com/api/'),
}).refine(({ appToken, signingSecret }) => appToken ?? signingSecret, {
  error: 'needs appToken or signingSecret, or its buttons would do nothing',
  when: ({ issues }) => issues.length === 0,
});

export const smtpSchema: z.ZodType<SmtpSettings> = secretSection({
  url: urlOf(['smtp', 'smtps']),
  from: text.refine(
    (value) => z.regexes.html5Email.test(/^[^<>\r\n]*<(.*)>$/.exec(value)?.[1] ?? value),
    'must be an address, alone or as Name <address>',
  ),
});
