import { expect, onTestFinished } from 'vitest';
import { Link } from '../infra/link.js';
import type { Role, ServiceProcess } from '../infra/service-process.js';
import { until } from '../infra/until.js';
import { outwait } from './outwait.js';

export type Server = 'kafka' | 'postgres';

/** A place for one process of a role, with links of its own to the servers. It outlasts the process. */
export class Replica {
  /** Null while it is meant to be down. */
  private process: ServiceProcess | null = null;

  private constructor(
    readonly name: string,
    readonly role: Role,
    readonly links: Record<Server, Link>,
    private readonly launch: (replica: Replica) => Promise<ServiceProcess>,
  ) {}

  static async create(name: string, role: Role, launch: Replica['launch']): Promise<Replica> {
    const links = { kafka: await Link.open(), postgres: await Link.open() };
    onTestFinished(() => Object.values(links).forEach((link) => link.close()));
    return new Replica(name, role, links, launch);
  }

  get address(): string | undefined {
    return this.process?.address;
  }

  /** Resolves when it listens. It may not be ready for as long as a server is away. */
  async start(): Promise<void> {
    this.process = await this.launch(this);
    await this.process.url();
  }

  async ready(): Promise<void> {
    const isReady = async () => (await this.alive().status('/readyz')) === 200;
    await outwait(`${this.name} to be ready`, isReady);
  }

  signal(signal: NodeJS.Signals): void {
    this.alive().signal(signal);
  }

  async stop(signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    const process = this.alive();
    const exit = process.stop(signal);
    await until(`${this.name} to end on ${signal}`, () => !process.running);
    this.process = null;
    if (signal === 'SIGTERM') expect(await exit, `${this.name}: ${process.stderr}`).toBe(0);
  }

  /** No fault of the suite is a reason for a service to end by itself. */
  alive(): ServiceProcess {
    if (this.process?.running) return this.process;
    throw new Error(`${this.name} has ended by itself: ${this.process?.stderr.slice(-3000)}`);
  }
}
