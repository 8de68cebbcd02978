import { statSync } from 'node:fs';
import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';

const MEBIBYTE = 2 ** 20;
/** Events that are all about different tables take up to this many times their size in the engine. */
const HEAP_PER_BYTE = 3;
const GZIP_RATIO = 20;
const SHARE_OF_MEMORY = 3 / 4;
/** As a shell's `<(…)` gives. A new process would not have it. */
const DESCRIPTOR = /\/(dev|proc\/self)\/fd\//;

/** A collection of new objects takes longer the larger the heap is. With this they are a third as many. */
export const LARGER_NURSERY = '--max-semi-space-size=64';

export interface Machine {
  /** Node's own options, from the command line and the environment. */
  options: string;
  heapBytes: number;
  memoryBytes: number;
}

/**
 * The option that lets Node hold the files among the arguments, or null if it can already, or the user
 * has chosen. Its heap stops at 4 GB on any machine, and cannot be raised once it runs.
 */
export function largerHeap(args: readonly string[], machine = thisMachine()): string | null {
  const allowed = machine.memoryBytes * SHARE_OF_MEMORY;
  if (/--max[-_]old[-_]space[-_]size/.test(machine.options) || allowed <= machine.heapBytes) {
    return null;
  }
  if (args.some((arg) => DESCRIPTOR.test(arg))) return null;
  const needed = args.reduce((sum, arg) => sum + bytesIn(arg), 0) * HEAP_PER_BYTE;
  if (needed <= machine.heapBytes) return null;
  return `--max-old-space-size=${Math.floor(Math.min(needed, allowed) / MEBIBYTE)}`;
}

function bytesIn(path: string): number {
  try {
    return statSync(path).size * (path.endsWith('.gz') ? GZIP_RATIO : 1);
  } catch {
    return 0;
  }
}

function thisMachine(): Machine {
  return {
    options: [...process.execArgv, process.env['NODE_OPTIONS']].join(' '),
    heapBytes: getHeapStatistics().heap_size_limit,
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  };
}
