import type { Outcome } from '../case.js';

const NO_MEMORY = /allocation failed|Invalid (string|array buffer) length|could not allocate/i;
const OVERFLOW = /Maximum call stack/;
const INNER_TEXT =
  /(Type|Range|Reference|Syntax)Error|Maximum call stack|Cannot (read|set|convert|destructure|mix) |is not (a function|iterable)|Invalid (array|typed|string|time|URL)|out of range|outside (the|buffer) bounds|ERR_[A-Z]/;
const LONGEST_LINE = 2000;
/** Node reports these as a TypeError and a RangeError, though they are answers about the input. */
const ANSWERS = new Set(['ERR_ENCODING_INVALID_ENCODED_DATA', 'ERR_BUFFER_TOO_LARGE']);

/** Judges a reader that returned, by its reason and by the errors that it caught on the way. */
export function verdictOn(reason: string | null, caught: readonly unknown[]): Outcome {
  const errors = caught.filter((error) => error instanceof Error);
  const exhausted = errors.find(({ message }) => NO_MEMORY.test(message));
  if (exhausted) return { kind: 'memory', detail: `caught ${traceOf(exhausted)}` };
  const slip = errors.find(isOwnSlip);
  if (slip) return { kind: 'crash', detail: `caught ${traceOf(slip)}` };
  if (reason === null) return { kind: 'read' };

  const overflow = errors.find(({ message }) => OVERFLOW.test(message));
  if (overflow && !/nest|deep/.test(reason)) {
    return { kind: 'unclear', detail: `${reason.slice(0, 300)}, for ${traceOf(overflow)}` };
  }
  if (reason.split('\n').some((line) => line.length > LONGEST_LINE)) {
    return { kind: 'unclear', detail: `too long a reason: ${reason.slice(0, 80)}` };
  }
  const isClear = /\w \w/.test(reason) && !INNER_TEXT.test(reason);
  return { kind: isClear ? 'refused' : 'unclear', detail: reason };
}

export function verdictOnThrow(error: unknown): Outcome {
  const detail = error instanceof Error ? traceOf(error) : String(error);
  return { kind: NO_MEMORY.test(detail) ? 'memory' : 'crash', detail };
}

/** A library's decoder may fail in any way on damaged bytes. Our own code may not. */
function isOwnSlip(error: NodeJS.ErrnoException): boolean {
  const isSlip = [TypeError, RangeError, ReferenceError].some((kind) => error instanceof kind);
  if (!isSlip || ANSWERS.has(error.code ?? '') || OVERFLOW.test(error.message)) return false;
  return framesOf(error)[0]?.includes(import.meta.url) ?? true;
}

function framesOf({ stack = '' }: Error): string[] {
  return stack.split('\n').filter((line) => /^ +at .*\/.*:\d+/.test(line) && !/node:/.test(line));
}

function traceOf(error: Error): string {
  const functions = framesOf(error).map((frame) => /at (?:async |new )?([^ /]+) /.exec(frame)?.[1]);
  const place = functions.filter(Boolean).slice(0, 4).join(' < ');
  return `${error.name}: ${error.message.slice(0, 200)} in ${place}`;
}
