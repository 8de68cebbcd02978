import type { Role } from '../infra/service-process.js';
import { Dice } from './dice.js';
import type { Server } from './replica.js';

/** The replicas that run throughout. */
export const STANDING = {
  'ingest-1': 'ingest',
  'ingest-2': 'ingest',
  'detector-1': 'detector',
  'detector-2': 'detector',
  'notifier-1': 'notifier',
  'api-1': 'api',
  'api-2': 'api',
} satisfies Record<string, Role>;

/** These run only to join a consumer group and leave it. */
export const VISITING = {
  'ingest-3': 'ingest',
  'notifier-2': 'notifier',
} satisfies Record<string, Role>;

export const DETECTORS = ['detector-1', 'detector-2'];

/** The kinds in one round. It is a deck and not a lottery, so that every round has every kind. */
const ROUND = {
  kill: 3,
  terminate: 1,
  freeze: 3,
  depose: 1,
  rebalance: 2,
  'crash-server': 1,
  'restart-server': 1,
  'fill-volume': 1,
  cut: 3,
  stall: 2,
  'lose-answers': 2,
};
export type Kind = keyof typeof ROUND;

export interface Fault {
  kind: Kind;
  /** A replica, a server, or with both the link between them. A link's fault without a replica hits all. */
  replica?: string;
  server?: Server;
  /** Since the fault before it was due. */
  afterMillis: number;
  forMillis: number;
}

/** The longest freezes and stalls outlast the detector's lease and a consumer's session. */
const LONGEST_MILLIS: Partial<Record<Kind, number>> = {
  freeze: 13_000,
  stall: 12_000,
  'fill-volume': 4000,
  'lose-answers': 5000,
  cut: 5000,
};

export function scheduleOf(seed: number, count: number, hasVolumes: boolean): Fault[][] {
  const dice = new Dice(seed, 'faults');
  const deck = (Object.entries(ROUND) as [Kind, number][])
    .flatMap(([kind, copies]) => Array<Kind>(copies).fill(kind))
    .map((kind) => (kind === 'fill-volume' && !hasVolumes ? 'crash-server' : kind));
  const rounds: Fault[][] = [];
  for (let left = count; left > 0; left -= deck.length) {
    const kinds = dice.shuffled(deck).slice(0, left);
    rounds.push(
      kinds.map((kind) => ({
        kind,
        ...targetOf(kind, dice),
        afterMillis: dice.between(200, 5000),
        forMillis: dice.between(200, LONGEST_MILLIS[kind] ?? 2000),
      })),
    );
  }
  return rounds;
}

function targetOf(kind: Kind, dice: Dice): Pick<Fault, 'replica' | 'server'> {
  const server = dice.pick(['kafka', 'postgres'] as const);
  switch (kind) {
    case 'kill':
    case 'terminate':
    case 'freeze':
      return { replica: dice.pick(Object.keys(STANDING)) };
    case 'depose':
      return {};
    case 'rebalance':
      return { replica: dice.pick(Object.keys(VISITING)) };
    case 'crash-server':
    case 'restart-server':
    case 'fill-volume':
      return { server };
    case 'cut':
    case 'stall':
    case 'lose-answers': {
      const stranger = server === 'kafka' ? 'api' : 'ingest';
      const users = Object.entries(STANDING).filter(([, role]) => role !== stranger);
      const [replica] = dice.pick(users);
      return dice.between(1, 3) === 1 ? { server } : { server, replica };
    }
  }
}

export function describeFault({ kind, replica, server, forMillis }: Fault): string {
  const target = [replica, server].filter(Boolean).join(' to ');
  return target ? `${kind} ${target} for ${forMillis} ms` : kind;
}
