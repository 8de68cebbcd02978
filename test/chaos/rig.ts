import { onTestFinished } from 'vitest';
import { type CappedVolume, mountVolume, type Owner } from '../infra/capped-volume.js';
import { type KafkaHandle, startKafka } from '../infra/kafka.js';
import { createDatabase, type PostgresHandle } from '../infra/postgres.js';
import { postgresOwner, startPostgres } from '../infra/postgres.js';
import type { Role } from '../infra/service-process.js';
import { uniqueKafkaSettings } from '../infra/topics.js';
import { Deployment } from '../support/cluster-deployment.js';
import { webhookSubscriber } from '../support/cluster-webhook.js';
import { Replica, type Server } from './replica.js';
import { installWitness } from './witness.js';

/** Nothing is forgotten, so every acknowledged event must still be there at the end. */
export const REMEMBER_ALL = { horizonFacts: 100_000_000 };

/** A cluster on servers of its own, with every handle that a fault needs. */
export interface Rig {
  servers: { kafka: KafkaHandle; postgres: PostgresHandle };
  volumes: Partial<Record<Server, CappedVolume>>;
  deployment: Deployment;
  webhook: Awaited<ReturnType<typeof webhookSubscriber>>;
  /** By name. None has been started. */
  replicas: Record<string, Replica>;
  addressesOf(role: Role): string[];
}

export async function volumeForTest(megabytes: number, owner?: Owner): Promise<CappedVolume> {
  const volume = await mountVolume(megabytes, owner);
  onTestFinished(volume.remove);
  return volume;
}

/** With `megabytes`, each server keeps its data on a volume of that size. */
export async function buildRig(roles: Record<string, Role>, megabytes?: number): Promise<Rig> {
  const volumes: Rig['volumes'] = {};
  if (megabytes) {
    volumes.kafka = await volumeForTest(megabytes);
    volumes.postgres = await volumeForTest(megabytes, postgresOwner());
  }
  const replicas: Replica[] = [];
  for (const [name, role] of Object.entries(roles)) {
    replicas.push(await Replica.create(name, role, launch));
  }

  // A client is sent to the address that its listener advertises, so each link needs a listener.
  const listenerOf = (replica: Replica) => `LINK${replicas.indexOf(replica)}`;
  const byListener = <Value>(valueOf: (replica: Replica) => Value) =>
    Object.fromEntries(replicas.map((replica) => [listenerOf(replica), valueOf(replica)]));
  const postgres = await startPostgres(volumes.postgres);
  onTestFinished(postgres.stop);
  const kafka = await startKafka({
    listeners: byListener(() => 'PLAINTEXT' as const),
    advertised: byListener(({ links }) => links.kafka.address),
    properties: { 'num.network.threads': 1 },
    volume: volumes.kafka,
  });
  onTestFinished(kafka.stop);
  for (const replica of replicas) {
    replica.links.kafka.leadTo(Number(kafka.addresses[listenerOf(replica)].split(':')[1]));
    replica.links.postgres.leadTo(Number(new URL(postgres.url).port));
  }

  const webhook = await webhookSubscriber();
  const deployment = await Deployment.create({
    brokers: kafka.brokers,
    newDatabase: () => createDatabase(postgres.url),
    newKafkaSettings: uniqueKafkaSettings,
  });
  function launch({ name, role, links }: Replica) {
    const url = new URL(deployment.databaseUrl);
    url.host = links.postgres.address;
    url.searchParams.set('application_name', name);
    const via = { brokers: [links.kafka.address], databaseUrl: url.href };
    return deployment.launch(role, { ...REMEMBER_ALL, ...webhook.config }, via);
  }

  return {
    servers: { kafka, postgres },
    volumes,
    deployment,
    webhook,
    replicas: Object.fromEntries(replicas.map((replica) => [replica.name, replica])),
    addressesOf: (role) =>
      replicas.flatMap((replica) => (replica.role === role ? (replica.address ?? []) : [])),
  };
}

/** The detectors come last, so that the witness sees every term. */
export async function startReplicas(rig: Rig, names: string[]): Promise<Replica[]> {
  const replicas = names.map((name) => rig.replicas[name]);
  const start = (replica: Replica) => replica.start().then(() => replica.ready());
  await Promise.all(replicas.filter(({ role }) => role !== 'detector').map(start));
  await installWitness(rig.deployment.databaseUrl);
  await Promise.all(replicas.filter(({ role }) => role === 'detector').map(start));
  return replicas;
}

export function untilTestEnds(): AbortSignal {
  const ended = new AbortController();
  onTestFinished(() => ended.abort());
  return ended.signal;
}
