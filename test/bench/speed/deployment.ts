import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { KafkaSettings } from '@twinlake/contracts';
import pg from 'pg';
import { createDatabase, dropDatabase } from '../../infra/postgres.js';
import { givenOrStarted, type Addresses } from '../../infra/servers.js';
import { allReady, ServiceProcess, type Role } from '../../infra/service-process.js';
import * as topics from '../../infra/topics.js';
import type { Bench } from './target.js';

export const PARTITIONS = 6;

export interface Deployment extends Addresses, Pick<KafkaSettings, 'topics' | 'groups'> {
  database: pg.Client;
  /** They are not yet ready. */
  launch(...roles: Role[]): ServiceProcess[];
  start(...roles: Role[]): Promise<ServiceProcess[]>;
  /** How many facts the detector has committed. */
  committed(): Promise<number>;
  stopAll(): Promise<void>;
}

export async function withServers<Result>(use: (servers: Addresses) => Promise<Result>) {
  const servers = await givenOrStarted();
  return use(servers).finally(() => servers.stop());
}

/** Topics and a database of its own, which are removed afterwards with the services that it started. */
export async function withDeployment<Result>(
  { folder }: Bench,
  servers: Addresses,
  use: (deployment: Deployment) => Promise<Result>,
): Promise<Result> {
  const { brokers } = servers;
  const { topics: names, groups } = topics.uniqueKafkaSettings();
  const configFile = join(folder, `${names.events}.yaml`);
  await writeFile(configFile, JSON.stringify({ kafka: { topics: names, groups } }));
  await topics.createTopic(brokers, names.events, PARTITIONS);
  const databaseUrl = await createDatabase(servers.databaseUrl);
  const database = new pg.Client(databaseUrl);
  await database.connect();

  const running: ServiceProcess[] = [];
  function launch(...roles: Role[]) {
    const services = roles.map(
      (role) => new ServiceProcess(role, { brokers, databaseUrl, configFile }),
    );
    running.push(...services);
    return services;
  }
  async function start(...roles: Role[]) {
    const services = launch(...roles);
    await allReady(services);
    return services;
  }
  async function committed() {
    const ended = running.find((service) => !service.running && service.stderr);
    if (ended) throw new Error(`${ended.role} has ended: ${ended.stderr}`);
    return Number(
      (await database.query('SELECT last_serial FROM detector_state')).rows[0].last_serial,
    );
  }
  async function stopAll() {
    await Promise.all(running.map((service) => service.stop('SIGKILL')));
    for (const { role, stderr } of running.splice(0))
      if (stderr) console.error(`${role}: ${stderr}`);
  }
  try {
    const wiring = { brokers, databaseUrl, topics: names, groups, database };
    return await use({ ...wiring, launch, start, committed, stopAll });
  } finally {
    await stopAll();
    await database.end();
    await topics.deleteTopics(brokers, Object.values(names));
    await dropDatabase(servers.databaseUrl, databaseUrl);
  }
}
