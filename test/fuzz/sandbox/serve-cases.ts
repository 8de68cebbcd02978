import type { Case, Reader } from '../case.js';
import { DEADLINES } from './caps.js';
import { verdictOn, verdictOnThrow } from './verdict.js';
import { startWatchdog } from './watchdog.js';

/** The child's side of a `Sandbox`. */
export function serveCases(readers: Record<string, Reader>): void {
  const startCase = startWatchdog(Number(process.argv[2]));
  let caught: unknown[] = [];
  const noteCaught = (error: unknown) => caught.push(error);
  const noteRejected = (error: unknown) => {
    noteCaught(error);
    throw error;
  };
  Object.assign(globalThis, { noteCaught, noteRejected });

  process.on('message', async ({ reader, files, deadlines }: Case) => {
    caught = [];
    startCase(deadlines?.cpuMillis ?? DEADLINES.cpuMillis);
    const outcome = await readers[reader]!(files).then(
      (reason) => verdictOn(reason, caught),
      verdictOnThrow,
    );
    // A rejection that nobody handles must end the process within its own case.
    setImmediate(() => process.send!(outcome));
  });
  process.on('disconnect', () => process.exit());
  process.send!('ready');
}
