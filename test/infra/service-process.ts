import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type CappedVolume, on } from './capped-volume.js';
import { inCheckout } from './checkout.js';
import { until } from './until.js';

/** Half of what Kubernetes gives by default. */
const GRACE_MILLIS = 15_000;

/** Those that have work without a lake to read. */
export const ROLES = ['ingest', 'detector', 'notifier', 'api'] as const;
export type Role = (typeof ROLES)[number] | 'verifier';

export interface Wiring {
  brokers: string[];
  databaseUrl: string;
  configFile: string;
}

export interface EmbeddedWiring {
  data: string;
  configFile?: string;
  /** The volume that `data` is on. */
  volume?: CappedVolume;
}

function argumentsOf(role: Role | 'all', wiring: Wiring | EmbeddedWiring): string[] {
  if ('data' in wiring) {
    return ['--data', wiring.data, ...(wiring.configFile ? ['--config', wiring.configFile] : [])];
  }
  const args = ['--role', role, '--config', wiring.configFile, '--kafka', wiring.brokers.join(',')];
  return role === 'ingest' ? args : [...args, '--database', wiring.databaseUrl];
}

/** One role of the built command line, or all of them on a data folder, in a process of its own. */
export class ServiceProcess {
  stderr = '';
  private stdout = '';
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly exit: Promise<number | null>;

  constructor(
    readonly role: Role | 'all',
    wiring: Wiring | EmbeddedWiring,
  ) {
    const args = ['serve', '--port', '0', ...argumentsOf(role, wiring)];
    const env = { ...process.env, DATABASE_URL: undefined };
    const volume = 'data' in wiring ? wiring.volume : undefined;
    const command = on(volume, process.execPath, [inCheckout('dist/twinlake.js'), ...args]);
    this.child = spawn(...command, { env });
    this.child.stdout.on('data', (chunk) => (this.stdout += chunk));
    this.child.stderr.on('data', (chunk) => (this.stderr += chunk));
    this.exit = once(this.child, 'close').then(([status]) => status);
  }

  get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Undefined until it listens. */
  get address(): string | undefined {
    return /^Twinlake is listening on (\S+)\n/m.exec(this.stdout)?.[1];
  }

  url(): Promise<string> {
    return until(`${this.role} to listen`, () => {
      if (!this.running) throw new Error(`${this.role} has ended: ${this.stderr}`);
      return this.address;
    });
  }

  async status(path: string, request?: RequestInit): Promise<number> {
    const response = await fetch((await this.url()) + path, request);
    await response.arrayBuffer();
    return response.status;
  }

  async untilReadyz(status: 200 | 503): Promise<void> {
    const answers = async () => (await this.status('/readyz')) === status;
    await until(`/readyz of ${this.role} to answer ${status}`, answers);
  }

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  /** Gives the exit status. */
  stop(signal: NodeJS.Signals): Promise<number | null> {
    this.signal(signal);
    return this.exit;
  }

  /** As an orchestrator does it: SIGTERM, then SIGKILL after a grace period, which gives null. */
  async terminate(): Promise<number | null> {
    const timer = setTimeout(() => this.signal('SIGKILL'), GRACE_MILLIS);
    return this.stop('SIGTERM').finally(() => clearTimeout(timer));
  }
}

export async function allReady(services: ServiceProcess[]): Promise<void> {
  await Promise.all(services.map((service) => service.untilReadyz(200)));
}
