import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const START_MILLIS = 120_000;
const KEPT_CHARACTERS = 20_000;

/** A server that a test can crash and bring back. */
export interface ServerHandle {
  /** SIGKILL. It resolves when the server is gone. */
  kill(): Promise<void>;
  /** Starts it on the same ports and data, killing it first if it runs, and waits for an answer. */
  restart(): Promise<void>;
  /** Ends it and removes its data. */
  stop(): Promise<void>;
  /** The end of what it printed. */
  log(): string;
}

interface Launch {
  name: string;
  program: string;
  args: string[];
  options?: SpawnOptions;
  /** Rejects until the server answers. */
  probe: () => Promise<unknown>;
  /** Ends the server at once, and leaves nothing of it behind. */
  quitSignal: NodeJS.Signals;
  startMillis?: number;
}

/** One server process at a time, which does not outlive a normal exit of this one. */
export class Daemon {
  log = '';
  private child: ChildProcess | null = null;
  private closed: Promise<unknown> = Promise.resolve();

  constructor(private readonly launch: Launch) {}

  get running(): boolean {
    return this.child !== null;
  }

  /** Leaves a server that answers as it is, and starts any other anew, as a supervisor would. */
  async revive(): Promise<void> {
    await this.launch.probe().catch(() => this.end().then(() => this.start()));
  }

  async start(): Promise<void> {
    this.spawn();
    const deadline = Date.now() + (this.launch.startMillis ?? START_MILLIS);
    for (;;) {
      try {
        await this.launch.probe();
        return;
      } catch (cause) {
        if (!this.running || Date.now() > deadline) {
          await this.end();
          throw new Error(`${this.launch.name} did not start:\n${this.log}`, { cause });
        }
        await sleep(200);
      }
    }
  }

  /** Resolves when the server, and every process that shares its output, has ended. */
  async end(signal = this.launch.quitSignal): Promise<void> {
    this.child?.kill(signal);
    await this.closed;
  }

  private spawn(): void {
    const { program, args, options, quitSignal } = this.launch;
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    const record = (text: unknown) => (this.log = `${this.log}${text}`.slice(-KEPT_CHARACTERS));
    const quit = () => child.kill(quitSignal);
    child.stdout.on('data', record);
    child.stderr.on('data', record);
    child.on('error', record);
    process.on('exit', quit);
    this.child = child;
    this.closed = new Promise((resolve) => child.on('close', resolve)).then(() => {
      process.off('exit', quit);
      this.child = null;
    });
  }
}
