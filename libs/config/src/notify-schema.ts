import { CONFIDENCES, DEFAULT_NOTIFY, type NotifySettings } from '@twinlake/contracts';
import { z } from 'zod';
import { contactsByName, emailDomains } from './notify-schema-contacts.js';
import { reminderSchema } from './notify-schema-reminder.js';
import { slackSchema, smtpSchema } from './notify-schema-services.js';
import { language } from './notify-schema-values.js';
import { siteUrl } from './url-schemas.js';
import { webhooks } from './notify-schema-webhooks.js';
import { millis, oneOf, onOrOff, section } from './value-schemas.js';

export const notifySchema: z.ZodType<NotifySettings> = section({
  settle: millis.default(DEFAULT_NOTIFY.settleMillis),
  hold: millis.default(DEFAULT_NOTIFY.holdMillis),
  webhooks: webhooks.default([]),
  minConfidence: oneOf(CONFIDENCES).default(DEFAULT_NOTIFY.minConfidence),
  shadow: onOrOff.default(DEFAULT_NOTIFY.shadow),
  language: language.default(DEFAULT_NOTIFY.language),
  url: siteUrl.nullable().default(null),
  reminder: reminderSchema,
  contacts: contactsByName,
  fallbacks: contactsByName,
  emailDomains,
  slack: slackSchema.nullable().default(null),
  smtp: smtpSchema.nullable().default(null),
})
  .prefault({})
  .transform(({ settle, hold, ...rest }, context) => {
    const settings = { ...rest, settleMillis: settle, holdMillis: hold };
    checkServices(settings, context);
    return settings;
  });

/** A way that no service serves would silently reach nobody. */
function checkServices(settings: NotifySettings, context: z.RefinementCtx): void {
  const needs = (path: string[], service: string): void => {
    context.addIssue({ code: 'custom', path, message: `needs ${service}` });
  };
  for (const key of ['contacts', 'fallbacks'] as const) {
    for (const [name, contact] of Object.entries(settings[key])) {
      if (contact.slack && !settings.slack) needs([key, name, 'slack'], 'notify.slack');
      if (contact.email && !settings.smtp) needs([key, name, 'email'], 'notify.smtp');
    }
  }
  if (settings.emailDomains.length > 0 && !settings.slack && !settings.smtp) {
    needs(['emailDomains'], 'notify.slack or notify.smtp');
  }
}
