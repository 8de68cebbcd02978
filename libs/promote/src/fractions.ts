import { literal } from './spark-sql.js';

/** A noncharacter, which Unicode keeps for a program's own use. */
export const MARK = '\uFDD0';

const FRACTION = String.raw`-?(?:0|[1-9]\d*+)(?:\.\d++(?:[eE][+-]?\d++)?|[eE][+-]?\d++)`;
const VALUE = String.raw`${FRACTION}(?=\s*+[,}\]])`;
const STRING = String.raw`"(?:[^"\\]++|\\.)*+"`;
const UP_TO_A_FRACTION = String.raw`(?s)\G((?:${STRING}|[^"\d-]++|(?!${VALUE})[\d.eE+-]++)*+)(${VALUE})`;

/**
 * SQL for a line in which each fraction is a marked string. On its way to text, Spark would pass it
 * through a double, and so change its digits.
 */
export function withQuotedFractions(line: string): string {
  return `regexp_replace(${line}, ${literal(UP_TO_A_FRACTION)}, ${literal(`$1"${MARK}$2"`)})`;
}

/** SQL for a value of such a line as it was written, be it a fraction or an object that holds some. */
export function asWritten(text: string): string {
  const marked = literal(`^${MARK}(${FRACTION})$|"${MARK}(${FRACTION})"`);
  return `if(contains(${text}, ${literal(MARK)}), regexp_replace(${text}, ${marked}, '$1$2'), ${text})`;
}
