const PATIENCE_MILLIS = 30_000;

/** What the server said against a request. `status` is 0 if it said nothing. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly headers = new Headers(),
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get isPassing(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** `path` is relative to the console's own address. An answer without a body gives null. */
export async function request<Answer>(path: string, init: RequestInit = {}): Promise<Answer> {
  const limits = [AbortSignal.timeout(PATIENCE_MILLIS), ...(init.signal ? [init.signal] : [])];
  let response: Response;
  let text: string;
  try {
    response = await fetch(path, { ...init, signal: AbortSignal.any(limits) });
    text = await response.text();
  } catch {
    throw new Failure('The server cannot be reached', 0);
  }
  const { ok, status, headers } = response;
  // A proxy answers in HTML, and may do so with any status.
  const body: unknown = headers.get('content-type')?.includes('json') ? JSON.parse(text) : null;
  if (ok && (body !== null || text === '')) return body as Answer;
  const { message } = (body ?? {}) as { message?: string };
  throw new Failure(message ?? `The answer is not Twinlake's (HTTP ${status})`, status, headers);
}
