import { DEFAULT_REVIEW, mayCarryPassword, REVIEW_PROVIDERS } from '@twinlake/contracts';
import type { ReviewSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { address } from './url-schemas.js';
import {
  count,
  folder,
  headerText,
  millis,
  oneOf,
  onOrOff,
  section,
  text,
} from './value-schemas.js';

const ANTHROPIC_URL = 'https://api.anthropic.com';
/** Node's fetch waits no longer than this for a response. */
const LONGEST_WAIT = 300_000;

const budget = section({
  requestsPerDay: count.default(DEFAULT_REVIEW.budget.requestsPerDay),
  tokensPerDay: count.default(DEFAULT_REVIEW.budget.tokensPerDay),
});

const review = section({
  provider: oneOf(REVIEW_PROVIDERS),
  url: address.optional(),
  apiKey: headerText.nullable().default(null),
  model: text.max(200, 'must be at most 200 characters'),
  structuredOutput: onOrOff.default(DEFAULT_REVIEW.structuredOutput),
  answerTokens: count.default(DEFAULT_REVIEW.answerTokens),
  timeout: millis
    .refine((length) => length > 0 && length <= LONGEST_WAIT, 'must be above zero and at most 5m')
    .default(DEFAULT_REVIEW.timeoutMillis),
  concurrency: count
    .refine((requests) => requests <= 64, 'must be at most 64')
    .default(DEFAULT_REVIEW.concurrency),
  budget: budget.prefault({}),
  checkouts: z.record(z.string(), folder, "must map each repository's URL to a folder").default({}),
  cache: text.nullable().default(null),
})
  .superRefine(({ provider, url, apiKey }, context) => {
    const refuse = (key: string, message: string): void => {
      context.addIssue({ code: 'custom', path: [key], message });
    };
    // With a default, a forgotten line would send code that was meant for a local model elsewhere.
    if (provider === 'openai' && url === undefined) {
      refuse('url', 'is missing; give https://api.openai.com/v1, or that of a compatible endpoint');
    }
    if (provider === 'anthropic' && apiKey === null) refuse('apiKey', 'is missing');
    if (apiKey !== null && url && URL.canParse(url) && !mayCarryPassword(new URL(url))) {
      refuse('apiKey', 'would be sent in the clear: review.url must be https, or on loopback');
    }
  })
  .transform(({ url, timeout, ...rest }) => ({
    ...rest,
    url: url ?? ANTHROPIC_URL,
    timeoutMillis: timeout,
  }));

export const reviewSchema: z.ZodType<ReviewSettings | null> = review.nullable().default(null);
