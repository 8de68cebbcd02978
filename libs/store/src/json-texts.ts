import { Prisma } from './generated/client.js';

/** JSON allows no bare control character but white space, so this one is in no text. */
const RECORD_SEPARATOR = '\x1e';

/**
 * JSON texts as a `text[]`. Given an array, the driver would escape each of their quotes, which
 * takes longer than all else that the detector does with a fact.
 */
export function jsonTexts(texts: readonly string[]): Prisma.Sql {
  return Prisma.sql`string_to_array(${texts.join(RECORD_SEPARATOR)}::text, chr(30))`;
}
