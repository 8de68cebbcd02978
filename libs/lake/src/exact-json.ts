import { parse, type NumberParser } from 'lossless-json';
import { decoded, LakeError } from './lake-error.js';

/** Well above what the deepest schema that is read takes, and well below what a stack holds. */
const DEEPEST = 1000;
const STRUCTURE = /\\.|["[\]{}]/gs;

/** JSON with every digit of its numbers. Its parser, and whatever walks the value, recurse. */
export function parseExactJson(text: string, numberOf?: NumberParser): unknown {
  if (text.length > DEEPEST && isTooDeep(text)) {
    throw new LakeError('too-large', `its JSON is nested more than ${DEEPEST} levels deep`);
  }
  return decoded('it is cut short, or is not JSON', () => parse(text, null, numberOf));
}

function isTooDeep(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (const [mark] of text.matchAll(STRUCTURE)) {
    if (mark === '"') inString = !inString;
    else if (!inString) depth += mark === '[' || mark === '{' ? 1 : -1;
    if (depth > DEEPEST) return true;
  }
  return false;
}
