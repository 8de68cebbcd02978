import { setTimeout as sleep } from 'node:timers/promises';

/** Shorter than the longest freeze, so that a request may take effect after it was sent again. */
const ANSWER_MILLIS = 6000;
const RETRY_MILLIS = 200;

export interface Answer<Body> {
  status: number;
  body: Body;
}

/** An HTTP client behind a balancer. It sends a request again, to each replica in turn, until one settles it. */
export class Caller {
  /** Answers of 503. */
  refused = 0;
  /** Requests with no answer, which may or may not have taken effect. */
  unanswered = 0;
  private turn = 0;

  constructor(
    private readonly addresses: () => string[],
    private readonly signal: AbortSignal,
  ) {}

  async insist<Body>(path: string, body?: object): Promise<Answer<Body>> {
    for (;;) {
      const answer = await this.attempt<Body>(path, body);
      if (answer) return answer;
      await sleep(RETRY_MILLIS, undefined, { signal: this.signal });
    }
  }

  private async attempt<Body>(path: string, body?: object): Promise<Answer<Body> | null> {
    const addresses = this.addresses();
    if (addresses.length === 0) return null;
    const answer = await fetch(addresses[this.turn++ % addresses.length] + path, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      signal: AbortSignal.timeout(ANSWER_MILLIS),
    })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => null);
    if (!answer) this.unanswered += 1;
    else if (answer.status === 503) this.refused += 1;
    else return { status: answer.status, body: JSON.parse(answer.text || 'null') };
    return null;
  }
}
