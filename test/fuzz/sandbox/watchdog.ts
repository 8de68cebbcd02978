import { Worker } from 'node:worker_threads';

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
  return (cpuMillis) => {
    const { user, system } = process.cpuUsage();
    deadline[0] = (user + system) / 1000 + cpuMillis;
  };
}
