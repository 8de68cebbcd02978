import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Files } from './case.js';
import { Dice } from './dice.js';
import type { Sandbox } from './sandbox/sandbox.js';
import type { Target } from './targets.js';

export const QUICK_CASES = 50;

/** Each of these costs a deadline and a new process. */
const MOST_DEATHS = 3;

/** Inputs of a megabyte show what is quadratic, but take too long for the quick run. */
const largestAt = (index: number, { largest = 2 ** 20 }: Target) =>
  index >= QUICK_CASES && index % 3 === 0 ? largest : 2 ** 15;

export interface Plan {
  seed: string;
  first: number;
  cases: number;
}

export interface Tally {
  read: number;
  refused: number;
  /** The refusals, without their numbers and quotations. Many kinds show many checks reached. */
  reasons: Set<string>;
  /** The first case of each kind of fault: what happened, how to repeat it, and where its input is. */
  faults: Map<string, string>;
}

export async function runCampaign(
  sandbox: Sandbox,
  target: Target,
  seeds: readonly Files[],
  { seed, first, cases }: Plan,
): Promise<Tally> {
  const tally: Tally = { read: 0, refused: 0, reasons: new Set(), faults: new Map() };
  let deaths = 0;
  for (let index = first; index < first + cases && deaths < MOST_DEATHS; index++) {
    const name = `${target.name}-${seed}-${index}`;
    const files = caseOf(target, seeds, new Dice(name, largestAt(index, target)));
    const outcome = await sandbox.run({ reader: target.reader, files });
    if (outcome.kind === 'read') {
      tally.read++;
    } else if (outcome.kind === 'refused') {
      tally.refused++;
      tally.reasons.add(kindOf(outcome.detail));
    } else {
      const isDeath = outcome.kind === 'hang' || outcome.kind === 'memory';
      const kind = isDeath ? `death ${deaths++}` : kindOf(outcome.detail);
      if (tally.faults.has(kind)) continue;
      const again = `FUZZ_SEED=${seed} FUZZ_FIRST=${index} FUZZ_CASES=1`;
      const report = `${outcome.kind}: ${outcome.detail.slice(0, 600)}`;
      tally.faults.set(kind, `${report}\n  ${again}, input in ${save(name, files)}`);
    }
  }
  return tally;
}

/** One seed, with one to three mutations. It always differs from the seed. */
function caseOf({ aim = /./, mutate, embed }: Target, seeds: readonly Files[], dice: Dice): Files {
  const aimedAt = (files: Files) => Object.keys(files).filter((name) => aim.test(name));
  const seed = dice.pick(seeds.filter((files) => aimedAt(files).length > 0));
  const files = { ...seed };
  const isChanged = () => aimedAt(seed).some((name) => !seed[name]!.equals(files[name]!));
  for (let left = dice.pick([1, 1, 1, 2, 3]); left > 0 || !isChanged(); left--) {
    const name = dice.pick(aimedAt(seed));
    files[name] = mutate(files[name]!, dice);
    // A second repetition of something this large would only measure its size.
    if (files[name].length > seed[name]!.length + 20_000) break;
  }
  return embed ? embed(files) : files;
}

function kindOf(detail: string): string {
  const [line = ''] = detail.split('\n');
  return line.replace(/"[^"]*"|\S*[\d/]\S*/g, '').slice(0, 120);
}

function save(name: string, files: Files): string {
  const folder = join(tmpdir(), 'twinlake-fuzz', name);
  rmSync(folder, { recursive: true, force: true });
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}
