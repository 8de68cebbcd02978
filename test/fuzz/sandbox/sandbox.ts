import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Case, Outcome } from '../case.js';
import { bundle } from './bundle.js';
import { DEADLINES, MEMORY_CAPS, type MemoryCaps } from './caps.js';

/** A bundle in it finds the packages. */
const CACHE = fileURLToPath(new URL('../../../node_modules/.cache/', import.meta.url));
const NO_MEMORY = /out of memory|allocation failed|bad_alloc|invalid size error/i;

/** Runs cases one at a time in a capped process, and replaces the process when one ends it. */
export class Sandbox {
  private child: ChildProcess | null = null;
  private lastWords = '';

  private constructor(
    private readonly folder: string,
    private readonly caps: MemoryCaps,
  ) {}

  /** `entry` is a module that calls `serveCases`. */
  static async open(entry: URL, caps: Partial<MemoryCaps> = {}): Promise<Sandbox> {
    mkdirSync(CACHE, { recursive: true });
    const folder = mkdtempSync(join(CACHE, 'fuzz-'));
    await bundle(fileURLToPath(entry), join(folder, 'readers.mjs'));
    return new Sandbox(folder, { ...MEMORY_CAPS, ...caps });
  }

  async run(input: Case): Promise<Outcome> {
    const child = (this.child ??= await this.start());
    const millis = input.deadlines?.wallMillis ?? DEADLINES.wallMillis;
    const timer = setTimeout(() => {
      this.lastWords = `watchdog: no answer in ${millis} ms`;
      child.kill('SIGKILL');
    }, millis);
    child.send(input);
    const outcome = await answerOf<Outcome>(child);
    clearTimeout(timer);
    return outcome ?? this.causeOfDeath();
  }

  async close(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'close');
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async start(): Promise<ChildProcess> {
    const { caps, folder } = this;
    const limits = `ulimit -c 0; ulimit -d ${caps.allocated * 1024}; exec "$@"`;
    const node = [process.execPath, `--max-old-space-size=${caps.heap}`];
    const child = spawn('sh', ['-c', limits, 'sh', ...node, 'readers.mjs', `${caps.resident}`], {
      cwd: folder,
      env: { ...process.env, TMPDIR: folder },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      serialization: 'advanced',
    });
    this.lastWords = '';
    child.stderr!.on('data', (chunk) => (this.lastWords = (this.lastWords + chunk).slice(-8000)));
    if (!(await answerOf(child))) throw new Error(`The readers did not start: ${this.lastWords}`);
    return child;
  }

  private causeOfDeath(): Outcome {
    this.child = null;
    const lines = this.lastWords.split('\n');
    const memory = lines.find((line) => NO_MEMORY.test(line));
    if (memory) return { kind: 'memory', detail: memory };
    const hang = lines.find((line) => line.startsWith('watchdog:'));
    if (hang) return { kind: 'hang', detail: hang };
    return { kind: 'crash', detail: `the process ended: ${this.lastWords.slice(0, 1000)}` };
  }
}

/** Null if the process ends first. */
function answerOf<T>(child: ChildProcess): Promise<T | null> {
  return new Promise((resolve) => {
    const settle = (answer: T | null) => {
      child.off('message', settle).off('close', onClose);
      resolve(answer);
    };
    const onClose = () => settle(null);
    child.on('message', settle).on('close', onClose);
  });
}
