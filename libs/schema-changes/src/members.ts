import {
  Refusal,
  isAbsent,
  isRecord,
  parseJson,
  readEventTime,
  within,
} from '@twinlake/openlineage';
import { z } from 'zod';
import type { Message } from './notice.js';

/** A member that may be missing, null or blank, which all say nothing. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text?.trim() || undefined);

/** From here on, the number of digits tells a time's unit. */
const LONG_TIME = 1e11;

/** A time in milliseconds since 1970. Sources write 0 for a time that they do not know. */
export function timeAt(message: Message, key: string, unit: 'ms' | 's'): number | undefined {
  const value = message[key];
  if (isAbsent(value)) return undefined;
  const count = numberOf(value);
  if (count <= 0) return undefined;
  if (count < LONG_TIME) return Math.floor(unit === 's' ? count * 1000 : count);
  // A time in the future is refused later, with the event that it dates.
  return Math.floor(within(key, () => readEventTime(value, Infinity)).at / 1000);
}

/** NaN unless it is a number or text. `Number` itself throws on some objects. */
export function numberOf(value: unknown): number {
  return typeof value === 'number' || typeof value === 'string' ? Number(value) : NaN;
}

/** Some encoders write 64-bit numbers as text. */
export function wholeNumberOf(value: unknown): bigint | undefined {
  if (typeof value === 'string') return /^\d{1,40}$/.test(value.trim()) ? BigInt(value) : undefined;
  return Number.isInteger(value) && (value as number) >= 0 ? BigInt(value as number) : undefined;
}

/** An object that is carried as JSON text, or that a relay has already parsed. */
export function embeddedObject(value: unknown): Message {
  if (isAbsent(value)) throw new Refusal('is missing');
  const parsed = typeof value === 'string' ? parseJson(value) : { ok: true as const, value };
  if (!parsed.ok) throw new Refusal(`cannot be read: ${parsed.reason}`);
  if (!isRecord(parsed.value)) throw new Refusal('must hold a JSON object');
  return parsed.value;
}
