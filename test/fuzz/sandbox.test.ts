import { readFileSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runCampaign } from './campaign.js';
import { mutateBytes } from './mutations/bytes.js';
import { Sandbox } from './sandbox/sandbox.js';

const FAULTY = new URL('readers/faulty.ts', import.meta.url);

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await Sandbox.open(FAULTY, { heap: 48, resident: 256 });
});
afterAll(() => sandbox.close());

describe('the sandbox', () => {
  it.each([
    ['reads', { kind: 'read' }],
    ['refuses', { kind: 'refused' }],
    ['quotesInnerText', { kind: 'unclear' }],
    ['throws', { kind: 'crash', detail: expect.stringContaining('TypeError') }],
    ['overflows', { kind: 'crash', detail: expect.stringContaining('call stack') }],
    ['hidesBehindCatchAll', { kind: 'crash', detail: expect.stringContaining('caught TypeError') }],
    ['leavesRejection', { kind: 'crash', detail: expect.stringContaining('Unheard') }],
    ['fillsHeap', { kind: 'memory', detail: expect.stringContaining('heap') }],
    ['fillsBuffers', { kind: 'memory', detail: expect.stringContaining('resident') }],
  ])('tells a reader that %s', async (reader, outcome) => {
    expect(await sandbox.run({ reader, files: {} })).toMatchObject(outcome);
  });

  it.runIf(process.platform === 'linux')(
    'tells memory that is reserved and never used',
    async () => {
      expect(await sandbox.run({ reader: 'reserves', files: {} })).toMatchObject({
        kind: 'memory',
      });
    },
  );

  it.each([
    ['loops', { cpuMillis: 100 }, 'processor time'],
    ['waits', { wallMillis: 100 }, 'no answer'],
  ])('ends a reader that %s', async (reader, deadlines, cause) => {
    const outcome = await sandbox.run({ reader, files: {}, deadlines });
    expect(outcome).toEqual({ kind: 'hang', detail: expect.stringContaining(cause) });
  });
});

describe('a fault', () => {
  it('comes with its input, and with the variables that repeat it', async () => {
    const seeds = [{ a: Buffer.from('abc') }];
    const target = {
      name: `faulty${process.pid}`,
      reader: 'failsOnLongInput',
      mutate: mutateBytes,
    };
    const reportOf = async (first: number, cases: number) => {
      const plan = { seed: '7', first, cases };
      const tally = await runCampaign(sandbox, { ...target, seeds: () => seeds }, seeds, plan);
      const [report = ''] = tally.faults.values();
      const [, index, folder] = /FUZZ_SEED=7 FUZZ_FIRST=(\d+) .* in (.*)/.exec(report)!;
      const input = readFileSync(`${folder}/a`);
      rmSync(folder!, { recursive: true });
      return { index: Number(index), input };
    };
    const found = await reportOf(0, 20);
    expect(found.input.length).toBeGreaterThan(3);
    expect(await reportOf(found.index, 1)).toEqual(found);
  });
});
