// Preloaded into a service. On SIGUSR2 it says how much memory is in use after a full collection,
// since garbage that is not yet collected would hide a slow leak, or pass for one.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

process.on('SIGUSR2', () => {
  // The second collection waits for the first to have freed its buffers.
  collect();
  collect();
  process.stderr.write(`memory ${JSON.stringify(process.memoryUsage())}\n`);
});
