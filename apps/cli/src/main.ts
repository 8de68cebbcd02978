#!/usr/bin/env node
import { largerHeap } from './larger-heap.js';
import { run } from './program.js';

// A reader that has gone away, such as `head`, is no fault. Writers learn of it from their callback.
process.stdout.on('error', () => undefined);
process.stderr.on('error', () => undefined);

const args = process.argv.slice(2);
const heap = largerHeap(args);
if (heap) {
  const { foregroundChild } = await import('foreground-child');
  foregroundChild(process.execPath, [heap, ...process.execArgv, ...process.argv.slice(1)]);
} else {
  // Setting the code, and not exiting, lets a pipe take all of the output first.
  process.exitCode = await run(args);
}
