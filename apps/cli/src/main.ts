#!/usr/bin/env node
import { LARGER_NURSERY, largerHeap } from './larger-heap.js';
import { run } from './program.js';

// A reader that has gone away, such as `head`, is no fault. Writers learn of it from their callback.
process.stdout.on('error', () => undefined);
process.stderr.on('error', () => undefined);

const args = process.argv.slice(2);
const heap = largerHeap(args);
if (heap) {
  const { foregroundChild } = await import('foreground-child');
  const options = [heap, LARGER_NURSERY, ...process.execArgv];
  foregroundChild(process.execPath, [...options, ...process.argv.slice(1)]);
  // Ctrl+Z must stop this process too, or the shell goes on waiting for it.
  process.removeAllListeners('SIGTSTP');
} else {
  // Setting the code, and not exiting, lets a pipe take all of the output first.
  process.exitCode = await run(args);
}
