import { Worker } from 'node:worker_threads';
import { SQL_PARSER_MILLIS } from './caps.js';

/** It has a thread of its own, since a reader in a loop never yields the main one. */
const THREAD = `
const { deadline, resident } = require('node:worker_threads').workerData;
function end(why) {
  require('node:fs').writeSync(2, why + '\\n');
  process.kill(process.pid, 'SIGKILL');
}
setInterval(() => {
  const { user, system } = process.cpuUsage();
  if ((user + system) / 1000 > deadline[0]) end('watchdog: past its processor time');
  if (process.memoryUsage.rss() > resident * 2 ** 20) {
    end('watchdog: out of memory, at ' + resident + ' MB resident');
  }
}, 50);
`;

/** Ends this process when a case passes its caps. The function that it gives starts a case. */
export function startWatchdog(resident: number): (cpuMillis: number) => void {
  const deadline = new Float64Array(new SharedArrayBuffer(8)).fill(Infinity);
  new Worker(THREAD, { eval: true, workerData: { deadline, resident } }).unref();

  // Only the SQL reader blocks like this. Its parser has an allowance that no other code may use.
  let latest = Infinity;
  const wait = Atomics.wait;
  Atomics.wait = ((...args: Parameters<typeof wait>) => {
    const before = spentMillis();
    const result = wait(...args);
    deadline[0] = Math.min(deadline[0]! + spentMillis() - before, latest);
    return result;
  }) as typeof wait;

  return (cpuMillis) => {
    deadline[0] = spentMillis() + cpuMillis;
    latest = deadline[0] + SQL_PARSER_MILLIS;
  };
}

function spentMillis(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
