import { benchmarkLake } from '@twinlake/lake-generator';
import { ROLES } from '../../infra/service-process.js';
import { createTopic, follow, produceEvents } from '../../infra/topics.js';
import { withHops } from './bare-hops.js';
import { withDeployment, withServers, type Deployment } from './deployment.js';
import { sized, type Write } from './lakes.js';
import { Arrivals, measureLatencies, type Load } from './open-loop.js';
import { atMost, percentile, printMillis, shown, type Bench, type Target } from './target.js';
import { COPY_MARK, traffic } from './traffic.js';
import { timeOf } from './waiting.js';

const RATE = 1000;
const WARM_UP_SECONDS = 10;
const SECONDS = 60;

type Schedule = Omit<Load, 'topic' | 'brokers'>;

/** `nameIn` gives the table that a message of the last topic announces. */
async function measure(
  { brokers, topics }: Deployment,
  schedule: Schedule,
  nameIn: (message: ReturnType<typeof JSON.parse>) => string | false,
): Promise<number[]> {
  const arrivals = new Arrivals();
  const unfollow = await follow(brokers, topics.duplicates, (body) => {
    const name = nameIn(JSON.parse(body));
    if (name) arrivals.note(name);
  });
  return measureLatencies({ ...schedule, brokers, topic: topics.events }, arrivals).finally(
    unfollow,
  );
}

async function throughTwinlake(deployment: Deployment, lake: Write[], schedule: Schedule) {
  await deployment.start(...ROLES);
  const start = performance.now();
  await produceEvents(deployment.brokers, deployment.topics.events, lake);
  const end = await timeOf(deployment.committed, lake.length);
  console.log(`  the lake loaded in ${shown((end - start) / 1000)} s`);
  // The generator's own pauses would count as latency, and they grow with its heap.
  lake.length = 0;
  globalThis.gc();
  return measure(
    deployment,
    schedule,
    ({ type, data }) => type === 'twinlake.duplicate.detected' && data.table.name,
  );
}

/** The second hop commits once a batch, and passes on the copies alone, as the detector does. */
async function throughBareRelay(deployment: Deployment, schedule: Schedule) {
  const { brokers, topics, databaseUrl } = deployment;
  for (const topic of [topics.facts, topics.duplicates]) await createTopic(brokers, topic, 1);
  const hops = [
    { brokers, from: topics.events, to: topics.facts },
    { brokers, from: topics.facts, to: topics.duplicates, mark: COPY_MARK, databaseUrl },
  ];
  return withHops(hops, () => measure(deployment, schedule, ({ outputs }) => outputs[0].name));
}

export function benchLatency(bench: Bench): Promise<Target[]> {
  const tables = sized(bench, 100_000);
  console.log(`\nLatency at ${shown(RATE)} events a second, on ${shown(tables)} tables`);
  const lake = benchmarkLake(tables).events as Write[];
  const messages = traffic(lake, RATE * (WARM_UP_SECONDS + SECONDS));
  const schedule = { perSecond: RATE, messages, warmUp: RATE * WARM_UP_SECONDS };
  return withServers(async (servers) => {
    const own = await withDeployment(bench, servers, (one) => throughTwinlake(one, lake, schedule));
    const bare = await withDeployment(bench, servers, (one) => throughBareRelay(one, schedule));
    printMillis({ 'event to duplicate event': own, 'bare relay of two hops': bare });
    const lost = own.filter((millis) => millis === Infinity).length;
    return [
      atMost('latency, p99 beside a bare relay', percentile(own, 99) / percentile(bare, 99), 5),
      atMost('latency, copies never announced', lost, 0, `of ${shown(own.length)}`),
    ];
  });
}
