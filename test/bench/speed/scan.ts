import { statSync } from 'node:fs';
import type { Finding } from '@twinlake/contracts';
import { lakeFile, sized } from './lakes.js';
import { compare, runNode, summarise, type Measurement } from '../measure.js';
import { atLeast, atMost, shown, type Bench, type Target } from './target.js';

export const scan = (file: string) => ['dist/twinlake.js', 'scan', file];

function print(work: string, { seconds, megabytes }: Measurement): void {
  console.log(
    `  ${work.padEnd(28)}${shown(seconds).padStart(6)} s ${shown(megabytes).padStart(6)} MB`,
  );
}

/** Every hundredth table of the lake copies the one before it, and is named after it. */
function plantedCopies(file: string, tables: number): Target {
  const findings: Finding[] = JSON.parse(
    runNode([...scan(file), '--format', 'json']).stdout,
  ).findings;
  const found = findings.filter(({ table, keeper }) => table.name === `${keeper.name}_copy`);
  const work = `scan of ${shown(tables)} tables, planted copies with their keeper`;
  return atLeast(work, found.length, Math.floor(tables / 100), 'found');
}

async function besideParsing(bench: Bench, tables: number, limits: Limits): Promise<Target[]> {
  const file = await lakeFile(bench, tables);
  console.log(`\nScan of ${shown(tables)} tables, ${shown(statSync(file).size / 1e6)} MB`);
  // This run also warms the file cache for the timed ones.
  const planted = plantedCopies(file, tables);
  const [parsing, scanning] = compare(
    ['test/bench/speed/parse-only.js', file],
    scan(file),
    limits.runs,
  );
  print('start, read, JSON.parse', parsing);
  print('twinlake scan', scanning);
  const work = `scan of ${shown(tables)} tables`;
  return [
    atMost(`${work}, beside parsing`, scanning.seconds / parsing.seconds, limits.ratio),
    atMost(`${work}, memory`, scanning.megabytes, limits.megabytes, 'MB'),
    planted,
  ];
}

type Limits = Record<'runs' | 'ratio' | 'megabytes', number>;

export async function benchScan(bench: Bench): Promise<Target[]> {
  return [
    ...(await besideParsing(bench, sized(bench, 15_000), { runs: 5, ratio: 8, megabytes: 400 })),
    ...(await besideParsing(bench, sized(bench, 150_000), { runs: 3, ratio: 5, megabytes: 1000 })),
  ];
}

export async function benchGrowth(bench: Bench): Promise<Target[]> {
  const [few, many] = [sized(bench, 100_000), sized(bench, 1_000_000)];
  const [small, large] = [await lakeFile(bench, few), await lakeFile(bench, many)];
  console.log(`\nScan of ${shown(many)} tables, ${shown(statSync(large).size / 1e6)} MB`);
  const before = [runNode(scan(small)), runNode(scan(small))];
  const whole = runNode(scan(large));
  const tenth = summarise([...before, runNode(scan(small)), runNode(scan(small))]);
  print(`${shown(few)} tables`, tenth);
  print(`${shown(many)} tables`, whole);
  const work = `scan of ${shown(many)} tables`;
  return [
    atMost(`${work}, beside ${shown(few)}`, whole.seconds / tenth.seconds, 12),
    atMost(`${work}, memory`, whole.megabytes, 6000, 'MB'),
  ];
}
