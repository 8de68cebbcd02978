const PATIENCE_MILLIS = 15_000;

/** What came of trying one thing. No text in it holds a secret. */
export interface Diagnosis {
  subject: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  remedy?: string;
}

export type Verdict = Omit<Diagnosis, 'subject'>;

export const ok = (detail: string): Verdict => ({ status: 'ok', detail });
export const warning = (detail: string, remedy: string): Verdict => ({
  status: 'warning',
  detail,
  remedy,
});
export const failed = (detail: string, remedy: string): Verdict => ({
  status: 'failed',
  detail,
  remedy,
});

/** Runs one trial, whose signal aborts after `PATIENCE_MILLIS`. Whatever it throws is a failure. */
export async function examine(
  subject: string,
  trial: (signal: AbortSignal) => Promise<Verdict>,
  remedy: string | ((fault: NodeJS.ErrnoException) => string),
): Promise<Diagnosis> {
  const signal = AbortSignal.timeout(PATIENCE_MILLIS);
  try {
    return { subject, ...(await trial(signal)) };
  } catch (thrown) {
    const fault = thrown as NodeJS.ErrnoException;
    const { code } = (fault.cause ?? fault) as NodeJS.ErrnoException;
    const said =
      fault.message === 'fetch failed' || !fault.message
        ? `It cannot be reached (${code ?? 'no answer'})`
        : fault.message;
    const detail = signal.aborted ? `No answer within ${PATIENCE_MILLIS / 1000} s` : said;
    return { subject, ...failed(detail, typeof remedy === 'string' ? remedy : remedy(fault)) };
  }
}
