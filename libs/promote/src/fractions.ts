import { literal } from './spark-sql.js';

/** A noncharacter, which Unicode keeps for a program's own use. */
export const MARK = '\uFDD0';

const FRACTION = String.raw`-?(?:0|[1-9]\d*+)(?:\.\d++(?:[eE][+-]?\d++)?|[eE][+-]?\d++)`;
const VALUE = String.raw`${FRACTION}(?=\s*+[,}\]])`;
const STRING = String.raw`"(?:[^"\\]++|\\.)*+"`;
const UP_TO_A_FRACTION = String.raw`(?s)\G((?:${STRING}|[^"\d-]++|(?!${VALUE})[\d.eE+-]++)*+)(${VALUE})`;
/** Java prints each of these as it was written. */
const PLAIN = String.raw`\d{1,7}+\.(?:\d?[1-9]|0)(?![\deE])`;
const AT_RISK = String.raw`[:,\[]\s*+-?+(?!${PLAIN})\d++[.eE]`;

/**
 * SQL for a line in which each fraction at risk is a marked string. On its way to text, Spark would pass it
 * through a double, and so change its digits.
 */
export function withQuotedFractions(line: string): string {
  const quoted = `regexp_replace(${line}, ${literal(UP_TO_A_FRACTION)}, ${literal(`$1"${MARK}$2"`)})`;
  return `if(${line} RLIKE ${literal(AT_RISK)}, ${quoted}, ${line})`;
}

/** SQL for a value of such a line as it was written, be it a fraction or an object that holds some. */
export function asWritten(text: string): string {
  const marked = literal(`^${MARK}(${FRACTION})$|"${MARK}(${FRACTION})"`);
  return `if(contains(${text}, ${literal(MARK)}), regexp_replace(${text}, ${marked}, '$1$2'), ${text})`;
}

/** Quicker than `asWritten`, for a value that is of use only if it is a single one. */
export function unmarked(text: string): string {
  return `replace(${text}, ${literal(MARK)})`;
}
