import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { WebhookDelivery } from '@twinlake/store';
import { retryAfterMillis } from '../backoff.js';
import type { Endpoint } from './endpoint.js';
import { signedHeaders } from './signature.js';

export interface Answer {
  /** Null if there was no response. */
  status: number | null;
  /** What happened, in words that hold no part of the URL or the response. */
  summary: string;
  retryAfterMillis: number;
}

/** A short body is read and dropped, so that the connection can be used again. */
const DRAINED_BYTES = 64 * 1024;

/**
 * Makes one attempt, and never rejects. It does not use `fetch`, which refuses some ports and any
 * URL with a user name and password.
 */
export function postWebhook(
  { url, key }: Endpoint,
  { eventId, body }: WebhookDelivery,
  { timeoutMillis, signal }: { timeoutMillis: number; signal: AbortSignal },
): Promise<Answer> {
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Twinlake',
    ...signedHeaders(key, { id: eventId, body, nowMillis: Date.now() }),
  };
  return new Promise<Answer>((resolve, reject) => {
    const transport = url.protocol === 'https:' ? https : http;
    const request = transport.request(url, { method: 'POST', headers, signal });
    const deadline = setTimeout(() => {
      resolve(unanswered(`No answer within ${timeoutMillis / 1000} s`));
      request.destroy();
    }, timeoutMillis);
    request.on('response', (response) => {
      resolve(answered(response));
      drain(response);
    });
    request.on('error', reject);
    request.on('close', () => {
      clearTimeout(deadline);
      resolve(unanswered('The connection closed without an answer'));
    });
    request.end(body);
  }).catch((fault: unknown) =>
    // Only the code: the message may name the host.
    unanswered((fault as NodeJS.ErrnoException).code ?? 'The request failed'),
  );
}

function answered({ statusCode = 0, headers }: IncomingMessage): Answer {
  return {
    status: statusCode,
    summary: `HTTP ${statusCode}`,
    retryAfterMillis: retryAfterMillis(headers['retry-after'], Date.now()),
  };
}

function unanswered(summary: string): Answer {
  return { status: null, summary, retryAfterMillis: 0 };
}

function drain(response: IncomingMessage): void {
  let bytes = 0;
  response.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > DRAINED_BYTES) response.destroy();
  });
}
