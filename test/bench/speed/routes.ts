import { join } from 'node:path';
import type { Finding } from '@twinlake/contracts';
import { benchmarkLake } from '@twinlake/lake-generator';
import { HttpEmitter } from '@twinlake/openlineage';
import { allReady, ServiceProcess } from '../../infra/service-process.js';
import { until } from '../../infra/until.js';
import { withDeployment, withServers, type Deployment } from './deployment.js';
import { sized } from './lakes.js';
import { metricOf } from './probes.js';
import { atMost, percentile, printMillis, shown, type Bench, type Target } from './target.js';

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

/** Each route's times. Every round adds a table and a finding, so no answer can be kept. */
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
  return times;
}

function report(setting: string, times: Map<string, number[]>): Target {
  console.log(`\n  ${setting}`);
  printMillis(Object.fromEntries(times));
  const worst = Math.max(...[...times.values()].map((list) => percentile(list, 95)));
  return atMost(`routes, the highest p95 (${setting})`, worst, MAX_P95_MILLIS, 'ms');
}

/** What the operations page sizes a deployment by. */
async function reportMemory(services: ServiceProcess[]) {
  for (const service of services) {
    const mebibytes = async (name: string) => Math.round((await metricOf(service, name)) / 2 ** 20);
    const resident = await mebibytes('process_resident_memory_bytes');
    const heap = await mebibytes('nodejs_heap_size_used_bytes');
    console.log(`  Memory of ${service.role}: ${resident} MiB resident, ${heap} MiB of heap`);
  }
}

async function onOneMachine(tables: number, folder: string): Promise<Target> {
  const server = new ServiceProcess('all', { data: join(folder, 'data') });
  try {
    await allReady([server]);
    const url = await server.url();
    const target = report('one process', await measure(tables, url, url));
    await reportMemory([server]);
    return target;
  } finally {
    await server.stop('SIGKILL');
  }
}

async function inCluster(tables: number, { start, database }: Deployment): Promise<Target> {
  const services = await start('ingest', 'api', 'detector', 'verifier', 'notifier');
  const [ingest, api] = await Promise.all(services.map((service) => service.url()));
  const target = report('Kafka and PostgreSQL', await measure(tables, ingest, api));
  await reportMemory(services);
  const size = 'SELECT pg_size_pretty(pg_database_size(current_database())) AS size';
  console.log(`  Database: ${(await database.query(size)).rows[0].size}`);
  return target;
}

export async function benchRoutes(bench: Bench): Promise<Target[]> {
  const tables = sized(bench, 100_000);
  console.log(`\nRoutes: ${ROUNDS} requests to each, on a lake of ${shown(tables)} tables`);
  return [
    await onOneMachine(tables, bench.folder),
    await withServers((servers) => withDeployment(bench, servers, (one) => inCluster(tables, one))),
  ];
}
