import { spawnSync } from 'node:child_process';

export interface Measurement {
  seconds: number;
  megabytes: number;
}

/** Runs Node to its end. Paths are relative to the root of the checkout. */
export function runNode(args: string[]): Measurement & { stdout: string } {
  const start = performance.now();
  const { status, output, error } = spawnSync(
    process.execPath,
    ['--require', './test/bench/peak-memory.cjs', ...args],
    { stdio: ['ignore', 'pipe', 'pipe', 'pipe'], encoding: 'utf8', maxBuffer: Infinity },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${error ?? output[2]}`);
  return { seconds, megabytes: (Number(output[3]) * 1024) / 1e6, stdout: output[1] ?? '' };
}

/**
 * Gives each command's median time and highest memory. The commands take turns, so that a change
 * in the machine's load falls on both.
 */
export function compare(
  first: string[],
  second: string[],
  repeats: number,
): [Measurement, Measurement] {
  const rounds = Array.from({ length: repeats }, () => [runNode(first), runNode(second)] as const);
  return [summarise(rounds.map(([run]) => run)), summarise(rounds.map(([, run]) => run))];
}

export function summarise(runs: Measurement[]): Measurement {
  const times = runs.map(({ seconds }) => seconds).sort((a, b) => a - b);
  const middle = (times.length - 1) / 2;
  return {
    seconds: (times[Math.floor(middle)]! + times[Math.ceil(middle)]!) / 2,
    megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
  };
}
