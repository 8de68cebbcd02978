import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Measurement {
  seconds: number;
  megabytes: number;
}

/** Runs Node to its end, from the root of the checkout. If it starts itself again, both count. */
export function runNode(args: string[]): Measurement & { stdout: string } {
  const peaks = join(tmpdir(), `twinlake-peaks-${randomUUID()}`);
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    ['--require', './test/bench/peak-memory.cjs', ...args],
    { env: { ...process.env, PEAK_MEMORY_FILE: peaks }, encoding: 'utf8', maxBuffer: Infinity },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${error ?? stderr}`);
  const lines = readFileSync(peaks, 'utf8').split('\n');
  rmSync(peaks);
  const kibibytes = lines.reduce((sum, line) => sum + Number(line), 0);
  return { seconds, megabytes: (kibibytes * 1024) / 1e6, stdout };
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
