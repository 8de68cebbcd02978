import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Finding } from '@twinlake/contracts';
import { benchmarkLake } from '@twinlake/lake-generator';
import { HttpEmitter } from '@twinlake/openlineage';
import { createDatabase, dropDatabase, query } from '../infra/postgres.js';
import { givenOrStarted } from '../infra/servers.js';
import { allReady, ServiceProcess } from '../infra/service-process.js';
import * as topics from '../infra/topics.js';
import { until } from '../infra/until.js';
import { percentile } from './open-loop.js';

const MAX_P95_MILLIS = 100;
const ROUNDS = 200;
const BASELINE = 'liveness probe';

/** What the console asks for, about one finding. */
function routesOn({ id, table, keeper, owners }: Finding, round: number): Record<string, string> {
  const query = (parameters: object) => `?${new URLSearchParams(Object.entries(parameters))}`;
  const word = keeper.name.split(/[._]/).at(round % 2 ? -1 : -2);
  const other = { otherNamespace: keeper.namespace, otherName: keeper.name };
  return {
    queue: `queue?page=${1 + (round % 20)}`,
    'queue, searched': `queue${query({ q: word, owner: owners[0] })}`,
    findings: 'findings?limit=100',
    tables: `tables?page=${1 + round}`,
    'tables, searched': `tables${query({ q: word })}`,
    overview: 'overview',
    'funnel and coverage': 'lake',
    results: 'results',
    exceptions: 'exceptions',
    finding: `findings/${id}`,
    "finding's case": `findings/${id}/case`,
    "finding's comparison": `findings/${id}/comparison`,
    table: `table${query(keeper)}`,
    neighbourhood: `neighbourhood${query({ ...keeper, depth: 2 })}`,
    explanation: `explanation${query({ ...table, ...other })}`,
  };
}

async function get(url: string) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}: ${await response.text()}`);
  return response.json();
}

async function allFindings(api: string): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await get(`${api}/api/v1/findings?limit=1000&cursor=${cursor}`);
    findings.push(...page.findings);
    cursor = page.next;
  }
  return findings;
}

/** Each route's sorted times. Every round adds a table and a finding, so no answer can be kept. */
async function measure(tables: number, ingest: string, api: string) {
  const { events, planted } = benchmarkLake(tables);
  const emitter = new HttpEmitter({ url: ingest });
  const queued = async () => (await get(`${api}/api/v1/queue`)).total;
  await emitter.send(events);
  const last = planted.at(-1).table;
  const findings = await until('the lake to load', async () => {
    const found = await allFindings(api);
    return found.some(({ table }) => table.name === last) && found;
  });

  const times = new Map<string, number[]>();
  for (let round = 0; round < ROUNDS; round++) {
    const before = await queued();
    const copy = JSON.parse(JSON.stringify(events[99 + 100 * (round % planted.length)]));
    const { outputs, job, run } = copy;
    outputs[0].name = job.name = `${outputs[0].name}_again_${round}`;
    run.runId = crypto.randomUUID();
    await emitter.send([copy]);
    await until('the new finding', async () => (await queued()) > before);

    const routes = routesOn(findings[(round * 37) % findings.length], round);
    for (const [name, path] of [...Object.entries(routes), [BASELINE, '../../healthz']]) {
      const start = performance.now();
      await get(`${api}/api/v1/${path}`);
      times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
    }
  }
  for (const list of times.values()) list.sort((a, b) => a - b);
  return times;
}

function report(setting: string, times: Map<string, number[]>): string[] {
  const baseline = percentile(times.get(BASELINE), 95);
  console.log(`\n  ${setting.padEnd(24)}  median      p95  highest  p95 in probes`);
  for (const [name, list] of times) {
    const cells = [50, 95, 100].map((rank) =>
      `${percentile(list, rank).toFixed(1)} ms`.padStart(9),
    );
    const ratio = (percentile(list, 95) / baseline).toFixed(0).padStart(6);
    console.log(`  ${name.padEnd(23)}${cells.join('')}${ratio}`);
  }
  return [...times]
    .filter(([, list]) => !(percentile(list, 95) < MAX_P95_MILLIS))
    .map(([name]) => `p95 of "${name}" (${setting}) was not under ${MAX_P95_MILLIS} ms`);
}

/** What the operations page sizes a deployment by. */
async function reportMemory(services: ServiceProcess[]) {
  for (const service of services) {
    const text = await (await fetch(`${await service.url()}/metrics`)).text();
    const [resident, heap] = ['process_resident_memory_bytes', 'nodejs_heap_size_used_bytes'].map(
      (name) => Math.round(Number(new RegExp(`^${name} (\\S+)`, 'm').exec(text)[1]) / 2 ** 20),
    );
    console.log(`  Memory of ${service.role}: ${resident} MiB resident, ${heap} MiB of heap`);
  }
}

async function onOneMachine(tables: number, folder: string): Promise<string[]> {
  const server = new ServiceProcess('all', { data: join(folder, 'data') });
  try {
    await allReady([server]);
    const url = await server.url();
    const missed = report('one process', await measure(tables, url, url));
    await reportMemory([server]);
    return missed;
  } finally {
    await server.stop('SIGKILL');
  }
}

async function inCluster(tables: number, folder: string): Promise<string[]> {
  const servers = await givenOrStarted();
  const { brokers } = servers;
  const { topics: names, groups } = topics.uniqueKafkaSettings();
  const configFile = join(folder, 'twinlake.yaml');
  await writeFile(configFile, JSON.stringify({ kafka: { topics: names, groups } }));
  const databaseUrl = await createDatabase(servers.databaseUrl);
  const services = (['ingest', 'api', 'detector', 'verifier', 'notifier'] as const).map(
    (role) => new ServiceProcess(role, { brokers, databaseUrl, configFile }),
  );
  try {
    await allReady(services);
    const [ingest, api] = await Promise.all(services.map((service) => service.url()));
    const missed = report('Kafka and PostgreSQL', await measure(tables, ingest, api));
    await reportMemory(services);
    const size = 'SELECT pg_size_pretty(pg_database_size(current_database())) AS size';
    console.log(`  Database: ${(await query<{ size: string }>(databaseUrl, size))[0].size}`);
    return missed;
  } finally {
    await Promise.all(services.map((service) => service.stop('SIGKILL')));
    await topics.deleteTopics(brokers, Object.values(names));
    await dropDatabase(servers.databaseUrl, databaseUrl);
    await servers.stop();
  }
}

/** Returns the targets that were missed. */
export async function benchRoutes(tables: number, hasServers: boolean): Promise<string[]> {
  console.log(`\nRoutes: ${ROUNDS} requests to each, on a lake of ${tables} tables`);
  const folder = await mkdtemp(join(tmpdir(), 'twinlake-bench-'));
  try {
    const missed = await onOneMachine(tables, folder);
    return hasServers ? [...missed, ...(await inCluster(tables, folder))] : missed;
  } finally {
    await rm(folder, { recursive: true });
  }
}
