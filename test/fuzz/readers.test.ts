import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeWithSharedData } from '../support/shared-data.js';
import { QUICK_CASES, runCampaign } from './campaign.js';
import type { Files } from './case.js';
import { Sandbox } from './sandbox/sandbox.js';
import { TARGETS, type Target } from './targets.js';

const { FUZZ_SEED, FUZZ_FIRST, FUZZ_CASES } = process.env;
const plan = {
  seed: FUZZ_SEED ?? '1',
  first: Number(FUZZ_FIRST ?? 0),
  cases: Number(FUZZ_CASES ?? QUICK_CASES),
};

let sandbox: Sandbox;
const rows: string[] = [];

beforeAll(async () => {
  sandbox = await Sandbox.open(new URL('readers/main.ts', import.meta.url));
});

afterAll(async () => {
  await sandbox.close();
  console.info([`Seed ${plan.seed}: cases, read, refused, kinds of refusal`, ...rows].join('\n'));
});

async function fuzz(target: Target, seeds: Files[], cases: number) {
  const tally = await runCampaign(sandbox, target, seeds, { ...plan, cases });
  const figures = [cases, tally.read, tally.refused, tally.reasons.size];
  rows.push(target.name.padEnd(30) + figures.map((each) => String(each).padStart(6)).join(''));
  expect([...tally.faults.values()].join('\n')).toBe('');
  return tally;
}

describe('a mutated input is read or clearly refused', () => {
  it.for(TARGETS.map((target) => [target.name, target] as const))('%s', async ([, target]) => {
    const seeds = await target.seeds();
    for (const seed of seeds) {
      const files = target.embed?.(seed) ?? seed;
      expect(await sandbox.run({ reader: target.reader, files })).toEqual({ kind: 'read' });
    }
    const { read, refused } = await fuzz(target, seeds, plan.cases);
    // Mutations that all fail at the door, or all miss what is read, would show nothing.
    if (plan.cases >= QUICK_CASES) expect(Math.min(read, refused)).toBeGreaterThan(plan.cases / 50);
  });
});

// The quick run leaves the samples out, so that it is the same in every checkout.
if (FUZZ_CASES) {
  describeWithSharedData('so is a mutated sample', () => {
    for (const { samples, ...target } of TARGETS) {
      if (!samples) continue;
      const name = `${target.name}-samples`;
      it(name, () => fuzz({ ...target, name }, samples(), Math.ceil(plan.cases / 4)));
    }
  });
}
