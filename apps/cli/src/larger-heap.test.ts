import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { largerHeap } from './larger-heap.js';

const MB = 2 ** 20;
const folder = mkdtempSync(join(tmpdir(), 'twinlake-heap-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, megabytes) {
  writeFileSync(join(folder, name), '');
  truncateSync(join(folder, name), megabytes * MB);
  return join(folder, name);
}

const machine = { options: '', heapBytes: 40 * MB, memoryBytes: 200 * MB };

it('asks for a larger heap only when the files together may outgrow it', () => {
  const [a, b] = [file('a.jsonl', 10), file('b.jsonl', 10)];
  expect(largerHeap(['scan', a, '--format', 'json', 'x'.repeat(5000)], machine)).toBeNull();
  expect(largerHeap(['scan', a, b], machine)).toBe('--max-old-space-size=60');
  expect(largerHeap(['scan', file('c.jsonl.gz', 1)], machine)).toBe('--max-old-space-size=60');
});

it("stays within the machine's memory, and leaves a user's choice alone", () => {
  const args = ['scan', file('large.jsonl', 100)];
  expect(largerHeap(args, machine)).toBe('--max-old-space-size=150');
  expect(largerHeap(args, { ...machine, memoryBytes: 50 * MB })).toBeNull();
  expect(largerHeap(args, { ...machine, options: '--max_old_space_size=40' })).toBeNull();
});
