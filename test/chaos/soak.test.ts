import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Client } from '@twinlake/server/testing';
import { temporaryFolder } from '@twinlake/store/testing';
import { createDatabase } from '../infra/postgres.js';
import { OWN_SERVERS_NEEDS, startServers } from '../infra/servers.js';
import { ROLES, ServiceProcess } from '../infra/service-process.js';
import { uniqueKafkaSettings } from '../infra/topics.js';
import { Deployment } from '../support/cluster-deployment.js';
import { webhookSubscriber } from '../support/cluster-webhook.js';
import { describeWithNeeds } from '../support/cluster.js';
import { Caller } from './caller.js';
import { EventLoad } from './event-load.js';
import { databaseBytes, folderBytes, memoryOf, NODE_OPTIONS } from './gauges.js';
import { Series } from './growth.js';
import { reruns } from './reruns.js';
import { httpRoutes, kafkaRoute, type Route } from './routes.js';
import { wholeNumber } from './variables.js';

const MINUTES = wholeNumber('SOAK_MINUTES', 20);
/** A slow machine takes fewer. */
const SAMPLES = 40;
const JOBS = 200;
const EVENTS_A_SECOND = 20;
/** At this rate the default of 50,000 would not be reached within the soak. */
const CONFIG = { horizonFacts: 1000 };

const HELD = { share: 0.02, mebibytes: 1.5 };
const RESIDENT = { share: 0.1, mebibytes: 0 };
const STORED = { share: 0.05, mebibytes: 1 };

const timeout = (MINUTES + 20) * 60_000;

describeWithNeeds('a soak of reruns', OWN_SERVERS_NEEDS, () => {
  it('leaves memory and the databases flat', { timeout }, async ({ signal }) => {
    vi.stubEnv('NODE_OPTIONS', NODE_OPTIONS);
    const { deployment, services } = await startCluster();
    const embedded = await startEmbedded();
    const routesOf = (service: ServiceProcess) =>
      httpRoutes(new Caller(() => [service.address!], signal));
    const loads = [
      loadOn([
        ...routesOf(deployment.running('ingest')[0]),
        kafkaRoute(deployment.brokers, deployment.kafka.topics.events, signal),
      ]),
      loadOn(routesOf(embedded.server)),
    ];
    const clients = [await deployment.client('api'), new Client(await embedded.server.url())];

    const processes = [...services, embedded.server].map((service) => ({
      service,
      held: new Series(`${service.role}, heap and buffers`, HELD),
      resident: new Series(`${service.role}, resident`, RESIDENT),
    }));
    const database = new Series('PostgreSQL', STORED);
    const folder = new Series('The data folder', STORED);
    const done = new AbortController();
    const sending = Promise.all(loads.map((load) => load.run(done.signal)));
    onTestFinished(() => done.abort());
    for (const end = Date.now() + MINUTES * 60_000; Date.now() < end;) {
      await Promise.all([
        sleep((MINUTES * 60_000) / SAMPLES),
        ...clients.map((client) => client.findings()),
        ...processes.map(async ({ service, held, resident }) => {
          expect(await service.status('/metrics'), service.role).toBe(200);
          const { heapUsed, external, rss } = await memoryOf(service);
          held.add(heapUsed + external);
          resident.add(rss);
        }),
      ]);
      database.add(await databaseBytes(deployment.databaseUrl));
      folder.add(await folderBytes(embedded.data));
    }
    done.abort();
    await sending;

    const all = [...processes.flatMap(({ held, resident }) => [held, resident]), database, folder];
    const totals = loads.map(({ total }) => total);
    console.log([`Events in ${MINUTES} minutes: ${totals.join(' and ')}`, ...all].join('\n'));
    for (const series of all) {
      const samples = series.mebibytes.map((size) => size.toFixed(1)).join(' ');
      expect.soft(series.growth().isFlat, `${series}. Samples: ${samples}`).toBe(true);
    }
    // A service that had stopped working would be flat too.
    expect((await deployment.settle()).fold()).toHaveLength(JOBS);
    for (const client of clients) expect(await client.findings()).toHaveLength(JOBS);
  });
});

async function startCluster() {
  const servers = await startServers();
  onTestFinished(servers.stop);
  const deployment = await Deployment.create({
    brokers: servers.brokers,
    newDatabase: () => createDatabase(servers.databaseUrl),
    newKafkaSettings: uniqueKafkaSettings,
  });
  const config = { ...CONFIG, ...(await webhookSubscriber()).config };
  return { deployment, services: await deployment.start([...ROLES, 'verifier'], config) };
}

async function startEmbedded() {
  const folder = await temporaryFolder();
  const [data, configFile] = [join(folder, 'data'), join(folder, 'twinlake.yaml')];
  await writeFile(configFile, JSON.stringify(CONFIG));
  const server = new ServiceProcess('all', { data, configFile });
  onTestFinished(async () => void (await server.stop('SIGKILL')));
  await server.untilReadyz(200);
  return { server, data };
}

function loadOn(routes: Route[]): EventLoad {
  const events = reruns(JOBS);
  return new EventLoad(() => {
    const { job, happening } = events.next().value;
    return { happening, route: routes[job % routes.length] };
  }, EVENTS_A_SECOND);
}
