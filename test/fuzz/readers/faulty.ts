import { readEvent } from '@twinlake/openlineage';
import { serveCases } from '../sandbox/serve-cases.js';

const descend = (depth: number): number => descend(depth + 1) + 1;

function hoard(make: () => unknown): never {
  for (const kept = []; ;) kept.push(make());
}

/** Readers that go wrong in each way that the sandbox must tell. */
serveCases({
  reads: async () => null,
  refuses: async () => 'the header is cut short',
  throws: async () => (undefined as unknown as string).trim(),
  overflows: async () => String(descend(0)),
  leavesRejection: async () => (void Promise.reject(new Error('Unheard')), null),
  quotesInnerText: async () => "it is damaged: Cannot read properties of null (reading 'a')",
  async hidesBehindCatchAll() {
    const event = new Proxy({}, { ownKeys: () => (null as unknown as string[]).slice() });
    const reading = readEvent(event, 0);
    return reading.ok ? null : reading.reason;
  },
  async loops() {
    for (;;);
  },
  waits: () => new Promise(() => undefined),
  fillsHeap: async () => hoard(() => Array(100_000).fill(0.5)),
  fillsBuffers: async () => hoard(() => Buffer.alloc(2 ** 22, 1)),
  reserves: async () => String(new Uint8Array(2 ** 31).length),
  failsOnLongInput: async ({ a }) => String(a!.length > 3 ? descend(0) : 'it is short'),
});
