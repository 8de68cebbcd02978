import { createHash, createHmac, timingSafeEqual } from 'node:crypto';

export function digestOf(secret: string): string {
  return createHash('sha256').update(secret).digest('base64url');
}

/** A value that only a holder of the secret can make from the text. */
export function derive(secret: string, text: string): string {
  return createHmac('sha256', secret).update(text).digest('base64url');
}

/** Digests have one length, so the time taken tells nothing of either. */
export function isSameSecret(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(digestOf(a)), Buffer.from(digestOf(b)));
}
