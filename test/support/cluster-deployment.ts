import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFailed, onTestFinished } from 'vitest';
import type { KafkaSettings } from '@twinlake/contracts';
import { Client, dropped, duplicate, summaryOf } from '@twinlake/server/testing';
import { temporaryFolder } from '@twinlake/store/testing';
import { allReady, type Role, ServiceProcess } from '../infra/service-process.js';
import { createTopic, endOffsets, follow, lag, produceEvents } from '../infra/topics.js';
import type { Addresses } from '../infra/servers.js';
import { until } from '../infra/until.js';
import { Announcements } from './cluster-announcements.js';
import type { Cluster } from './cluster.js';

export const PARTITIONS = 6;

const LOGS_SHOWN = 12;

/** Twinlake's services as separate processes, on topics and a database of their own. */
export class Deployment {
  private readonly services: ServiceProcess[] = [];

  private constructor(
    readonly brokers: string[],
    readonly databaseUrl: string,
    readonly kafka: KafkaSettings,
    private readonly folder: string,
  ) {}

  /** No service runs yet. Those that start are killed after the test. */
  static async create(cluster: Cluster): Promise<Deployment> {
    const { brokers } = cluster;
    const kafka = cluster.newKafkaSettings();
    await createTopic(brokers, kafka.topics.events, PARTITIONS);
    const database = await cluster.newDatabase();
    const deployment = new Deployment(brokers, database, kafka, await temporaryFolder());
    const { services } = deployment;
    onTestFinished(async () => {
      await Promise.all(services.map((service) => service.stop('SIGKILL')));
    });
    onTestFailed(() => {
      for (const { role, stderr } of services.slice(-LOGS_SHOWN)) {
        console.error(`${role}: ${stderr.slice(-3000)}`);
      }
    });
    return deployment;
  }

  /**
   * Starts a process, with these keys in its configuration, and does not wait for it. `via` is
   * another way to the same servers.
   */
  async launch(role: Role, config: object = {}, via: Addresses = this): Promise<ServiceProcess> {
    const { topics, groups } = this.kafka;
    const configFile = join(this.folder, `${randomUUID()}.yaml`);
    await writeFile(configFile, JSON.stringify({ kafka: { topics, groups }, ...config }));
    const { brokers, databaseUrl } = via;
    const service = new ServiceProcess(role, { brokers, databaseUrl, configFile });
    this.services.push(service);
    return service;
  }

  /** Starts a process for each role, and waits until all are ready. */
  async start(roles: Role[], config?: object): Promise<ServiceProcess[]> {
    const started = await Promise.all(roles.map((role) => this.launch(role, config)));
    await allReady(started);
    return started;
  }

  running(...roles: Role[]): ServiceProcess[] {
    return this.services.filter(({ role, running }) => running && roles.includes(role));
  }

  async client(role: 'ingest' | 'api'): Promise<Client> {
    return new Client(await this.running(role)[0].url());
  }

  produce(events: readonly object[]): Promise<void> {
    return produceEvents(this.brokers, this.kafka.topics.events, events);
  }

  async post(...events: object[]): Promise<void> {
    await (await this.client('ingest')).send(...events);
  }

  async findings() {
    return (await this.client('api')).findings(1000);
  }

  async deadLetterCount(): Promise<number> {
    const ends = await endOffsets(this.brokers, this.kafka.topics.deadLetters);
    return ends.reduce((sum, count) => sum + count, 0);
  }

  /**
   * Waits until everything sent so far has taken effect, and gives what the `duplicates` topic
   * holds. To find that point it opens and closes a marker finding, whose events come last.
   */
  async settle(): Promise<Announcements> {
    const { brokers, kafka } = this;
    const ingested = async () => !(await lag(brokers, kafka.groups.ingest, kafka.topics.events));
    await until('ingest to read its topic', ingested);

    const seen = new Announcements();
    const keys: [key: string | undefined, subject: string][] = [];
    const stop = await follow(brokers, kafka.topics.duplicates, (body, key) => {
      keys.push([key, seen.add(body).subject]);
    });
    const arrival = (summary: string) =>
      until(`"${summary}"`, () => seen.all().find((event) => summaryOf(event) === summary));
    try {
      const family = Announcements.newMarker();
      await this.post(...duplicate(family));
      await arrival(`detected shop.${family}_copy`);
      await this.post(dropped(`${family}_copy`));
      const last = await arrival(`resolved shop.${family}_copy`);
      await until(`every event up to ${last.id}`, () => seen.size >= Number(last.id));
    } finally {
      await stop();
    }
    expect(keys.filter(([key, subject]) => key !== subject)).toEqual([]);
    seen.expectLawful();
    return seen;
  }
}
