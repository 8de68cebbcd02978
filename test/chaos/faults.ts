import { setTimeout as sleep } from 'node:timers/promises';
import type { Condition } from '../infra/link.js';
import { depose } from './depose.js';
import { outwait } from './outwait.js';
import type { Server } from './replica.js';
import type { Rig } from './rig.js';
import { DETECTORS, type Fault, type Kind, STANDING } from './schedule.js';

/** Does the harm, and resolves once it has been undone. Recovery is the product's affair. */
type Injection = (rig: Rig, fault: Fault) => Promise<void>;

const replace =
  (signal: 'SIGKILL' | 'SIGTERM'): Injection =>
  async ({ replicas }, { replica, forMillis }) => {
    await replicas[replica!].stop(signal);
    await sleep(forMillis);
    await replicas[replica!].start();
  };

const bounce =
  (end: 'kill' | 'shutDown'): Injection =>
  async ({ servers }, { server, forMillis }) => {
    await servers[server!][end]();
    await sleep(forMillis);
    await servers[server!].restart();
  };

const impair =
  (condition: Condition): Injection =>
  async ({ replicas }, fault) => {
    const links = linkedBy(fault).map((name) => replicas[name].links[fault.server!]);
    for (const link of links) link.become(condition);
    await sleep(fault.forMillis);
    for (const link of links) link.become('sound');
  };

const linkedBy = ({ replica }: Fault) => (replica ? [replica] : Object.keys(STANDING));

/** Fills the server's volume, and waits until a write of the server's has failed for it. */
export async function exhaust({ servers, volumes }: Rig, server: Server): Promise<void> {
  const lastWords = servers[server].log().slice(-300);
  const since = () =>
    lastWords ? servers[server].log().split(lastWords) : [servers[server].log()];
  await volumes[server]!.fill();
  await outwait(`${server} to run out of space`, () => since().at(-1)?.includes('No space left'));
}

export const INJECTIONS: Record<Kind, Injection> = {
  kill: replace('SIGKILL'),
  terminate: replace('SIGTERM'),
  async freeze({ replicas }, { replica, forMillis }) {
    replicas[replica!].signal('SIGSTOP');
    await sleep(forMillis);
    replicas[replica!].signal('SIGCONT');
  },
  depose: ({ replicas, deployment }) =>
    depose(
      DETECTORS.map((name) => replicas[name]),
      deployment.databaseUrl,
    ),
  /** A consumer is ready only once it has its share of the partitions. */
  async rebalance({ replicas }, { replica, forMillis }) {
    await replicas[replica!].start();
    await replicas[replica!].ready();
    await sleep(forMillis);
    await replicas[replica!].stop('SIGTERM');
  },
  'crash-server': bounce('kill'),
  'restart-server': bounce('shutDown'),
  /** Either server may stop when it cannot write its log, so it is restarted, as a supervisor would. */
  async 'fill-volume'(rig, { server, forMillis }) {
    await exhaust(rig, server!);
    await sleep(forMillis);
    await rig.volumes[server!]!.free();
    await rig.servers[server!].restart();
  },
  cut: impair('refusing'),
  stall: impair('stalled'),
  'lose-answers': impair('deaf'),
};

/** What a fault must have to itself. Faults that claim different things overlap. */
export function claimsOf(fault: Fault): string[] {
  const { kind, replica, server } = fault;
  if (kind === 'depose') {
    return ['postgres', ...DETECTORS.flatMap((name) => [name, `${name} to postgres`])];
  }
  const isOfLink = kind === 'cut' || kind === 'stall' || kind === 'lose-answers';
  return isOfLink ? linkedBy(fault).map((name) => `${name} to ${server}`) : [(replica ?? server)!];
}
