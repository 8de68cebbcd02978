import { z } from 'zod';
import { emptyAsAbsent } from '../parameters.js';

const LONGEST_SEARCH = 1000;

type Optional<Value> = z.ZodOptional<z.ZodType<Value | undefined>>;

function optional<Value>(schema: z.ZodType<Value>): Optional<Value> {
  return z.preprocess(emptyAsAbsent, schema.optional()).optional();
}

export const requiredText = z.string('must be given once');

export function optionalText(description: string): Optional<string> {
  return optional(requiredText.describe(description));
}

export function searchWords(description: string): Optional<string> {
  const rule = `is longer than ${LONGEST_SEARCH} characters`;
  return optional(requiredText.max(LONGEST_SEARCH, rule).describe(description));
}

export function optionalChoice<const Value extends string>(
  values: readonly Value[],
): Optional<Value> {
  return optional(z.enum(values, `must be one of ${values.join(', ')}`));
}

export function wholeNumber(most: number, description: string): Optional<number> {
  const rule = `must be a whole number from 1 to ${most}`;
  return optional(
    z.coerce.number(rule).int(rule).min(1, rule).max(most, rule).describe(description),
  );
}

export const pageNumber = wholeNumber(1_000_000, 'Counts from 1');
