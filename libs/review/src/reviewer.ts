import { createHash } from 'node:crypto';
import type { Review, ReviewFact, ReviewRequest, ReviewSettings } from '@twinlake/contracts';
import { parseJson } from '@twinlake/openlineage';
import { z } from 'zod';
import { answerSchema, readAnswer, type Answer } from './answer.js';
import { Checkouts } from './checkouts.js';
import { failureOf, type Failure } from './failure.js';
import type { Ledger } from './ledger.js';
import type { Model, Reply } from './models/model.js';
import { promptFor, type Prompt } from './prompt.js';

const DAY = 86_400_000;
/** After a first failure. An endpoint comes back sooner than a model changes its mind. */
const FIRST_WAITS: Record<Failure['cause'], number> = {
  unavailable: 60_000,
  timeout: 300_000,
  refused: 3_600_000,
  invalid: 3_600_000,
};
const LONGEST_WAIT = 7 * DAY;
/** Low for English and code, so that what is reserved is seldom too little. */
const BYTES_PER_TOKEN = 3;

const PROVIDERS = {
  openai: () => import('./models/openai.js'),
  anthropic: () => import('./models/anthropic.js'),
};

const rememberedSchema = answerSchema.extend({ reviewedAt: z.iso.datetime() });

export interface Outcome {
  fact: ReviewFact;
  /** Set just if the verdict is `failed`. */
  cause: Failure['cause'] | null;
  isCached: boolean;
  tokens: number;
}

/** Answers the engine's requests for reviews. All that it can give back is a `ReviewFact`. */
export class Reviewer {
  private readonly checkouts: Checkouts;

  private constructor(
    private readonly settings: ReviewSettings,
    private readonly ledger: Ledger,
    private readonly model: Model,
  ) {
    this.checkouts = new Checkouts(settings.checkouts);
  }

  static async open(settings: ReviewSettings, ledger: Ledger): Promise<Reviewer> {
    const { openModel } = await PROVIDERS[settings.provider]();
    return new Reviewer(settings, ledger, openModel(settings));
  }

  /** Null if the budget is spent. It rejects only when the signal aborts, or the ledger fails. */
  async review(request: ReviewRequest, signal?: AbortSignal): Promise<Outcome | null> {
    const { answerTokens, budget } = this.settings;
    const prompt = await promptFor(request, this.checkouts);
    const known = await this.recall(request, prompt);
    if (known) return known;

    const bytes = Buffer.byteLength(prompt.system + prompt.user);
    const reserved = Math.ceil(bytes / BYTES_PER_TOKEN) + answerTokens;
    const day = await this.ledger.reserve(reserved, budget);
    if (day === null) return null;
    const reply = await this.ask(prompt, signal);
    const isFree = 'cause' in reply && reply.cause === 'unavailable';
    const reported = 'tokens' in reply ? reply.tokens : null;
    const tokens = isFree ? 0 : (reported ?? reserved);
    await this.ledger.correct(day, { requests: isFree ? -1 : 0, tokens: tokens - reserved });

    const result = 'cause' in reply ? reply : judge(reply);
    const cost = { isCached: false, tokens };
    if ('cause' in result)
      return { fact: this.failed(request, result), cause: result.cause, ...cost };
    const answer = { ...result, reviewedAt: new Date().toISOString() };
    await this.ledger.remember(this.keyOf(prompt), JSON.stringify(answer));
    return { fact: this.answered(request, answer), cause: null, ...cost };
  }

  /** As `review`, but it sends no request. */
  async fromCache(request: ReviewRequest): Promise<Outcome | null> {
    return this.recall(request, await promptFor(request, this.checkouts));
  }

  private async recall(request: ReviewRequest, prompt: Prompt): Promise<Outcome | null> {
    const parsed = parseJson((await this.ledger.recall(this.keyOf(prompt))) ?? 'null');
    const answer = parsed.ok && rememberedSchema.safeParse(parsed.value).data;
    if (!answer) return null;
    return { fact: this.answered(request, answer), cause: null, isCached: true, tokens: 0 };
  }

  private keyOf(prompt: Prompt): string {
    const { provider, url, model } = this.settings;
    return createHash('sha256')
      .update(JSON.stringify([provider, url, model, prompt]))
      .digest('hex');
  }

  private async ask(prompt: Prompt, signal?: AbortSignal): Promise<Reply | Failure> {
    const { timeoutMillis } = this.settings;
    const deadline = AbortSignal.timeout(timeoutMillis);
    try {
      return await this.model(prompt, signal ? AbortSignal.any([signal, deadline]) : deadline);
    } catch (fault) {
      signal?.throwIfAborted();
      if (!deadline.aborted) return failureOf(fault, this.settings);
      return { cause: 'timeout', reason: `The model did not answer in ${timeoutMillis / 1000} s` };
    }
  }

  /** The engine sees neither a checkout nor the model change. It asks again, and the cache answers. */
  private answered(request: ReviewRequest, answer: Answer & { reviewedAt: string }): ReviewFact {
    return this.factOf(request, { ...answer, retry: { at: Date.now() + DAY, failures: 0 } });
  }

  private failed(request: ReviewRequest, { cause, reason }: Failure): ReviewFact {
    const wait = Math.min(FIRST_WAITS[cause] * 2 ** request.failures, LONGEST_WAIT);
    const retry = { at: Date.now() + wait, failures: request.failures + 1 };
    const reviewedAt = new Date().toISOString();
    return this.factOf(request, { verdict: 'failed', reason, reviewedAt, retry });
  }

  private factOf(
    { table, keeper, digest }: ReviewRequest,
    review: Omit<Review, 'model' | 'digest'>,
  ): ReviewFact {
    return {
      kind: 'review',
      at: table.at,
      seq: Date.now(),
      table: table.ref,
      container: { table: keeper.ref, at: keeper.at },
      review: { ...review, model: this.settings.model, digest },
    };
  }
}

function judge({ text, ending }: Reply): Answer | Failure {
  if (ending === 'refused') return { cause: 'refused', reason: 'The model refused to answer' };
  if (ending === 'cut') {
    return { cause: 'invalid', reason: 'The answer was cut short. See review.answerTokens' };
  }
  const reason = 'The answer is not a JSON object with a reason and a known verdict';
  return readAnswer(text) ?? { cause: 'invalid', reason };
}
