import { benchmarkLake } from '@twinlake/lake-generator';
import { connectedProducer, withAdmin } from '../../infra/topics.js';
import { withHops } from './bare-hops.js';
import { withDeployment, withServers, type Deployment } from './deployment.js';
import { sized, type Write } from './lakes.js';
import { sparkJob } from './spark-runs.js';
import { atLeast, shown, type Bench, type Target } from './target.js';
import { timeOf } from './waiting.js';

/** One run in this many is a new job's first. */
const NEW_EVERY = 20;
const STRIDE = 7919;
const RUNS_A_REQUEST = 20;

/** First a run of each of the known jobs. Then reruns, among which new jobs keep coming. */
function* runs(known: number, further: number): Iterable<string[]> {
  const writes = benchmarkLake(known + Math.ceil(further / NEW_EVERY)).events as Write[];
  const byName = new Map(writes.map((write) => [write.outputs[0].name, write]));
  const jobs = writes.map((write) =>
    sparkJob(
      write,
      write.inputs.map(({ name }) => byName.get(name)),
    ),
  );
  const start = Date.now() - (known + further) * 1000;
  for (let index = 0; index < known; index++) yield jobs[index](start + index * 1000);
  for (let index = 0; index < further; index++) {
    const job = index % NEW_EVERY === 0 ? known + index / NEW_EVERY : (index * STRIDE) % known;
    yield jobs[job](start + (known + index) * 1000);
  }
}

/** A run's events share a partition, as OpenLineage's transport keys them. Gives the mean size. */
async function fill({ brokers, topics }: Deployment, all: Iterable<string[]>): Promise<number> {
  const producer = await connectedProducer(brokers);
  const messages: { key: string; value: string }[] = [];
  let [count, bytes] = [0, 0];
  for (const events of all) {
    for (const value of events) messages.push({ key: `run ${count}`, value });
    bytes += events.join('').length / events.length;
    if (++count % RUNS_A_REQUEST > 0) continue;
    await producer.send({ topic: topics.events, messages: messages.splice(0) });
  }
  await producer.send({ topic: topics.events, messages });
  await producer.disconnect();
  return bytes / count;
}

/** Events a second, from when ingest has passed the warm-up until the detector has committed the last. */
async function throughTwinlake(deployment: Deployment, warmUp: number, total: number) {
  const { brokers, topics } = deployment;
  await deployment.start('detector');
  deployment.launch('ingest');
  const start = await withAdmin(brokers, (admin) => {
    const read = async () => Number((await admin.fetchTopicOffsets(topics.facts))[0].high);
    return timeOf(read, warmUp);
  });
  const end = await timeOf(deployment.committed, total);
  await deployment.stopAll();
  return (total - warmUp) / ((end - start) / 1000);
}

function throughBareConsumer(deployment: Deployment, warmUp: number, total: number) {
  const { brokers, topics, database, databaseUrl } = deployment;
  return withHops([{ brokers, from: topics.events, databaseUrl }], async () => {
    const read = async () =>
      Number((await database.query('SELECT sum(next) FROM bare_offsets')).rows[0].sum);
    const start = await timeOf(read, warmUp);
    return (total - warmUp) / (((await timeOf(read, total)) - start) / 1000);
  });
}

export function benchIngest(bench: Bench): Promise<Target[]> {
  const [known, further] = [sized(bench, 5000), sized(bench, 45_000)];
  const [warmUp, total] = [4 * known, 2 * (known + further)];
  return withServers((servers) =>
    withDeployment(bench, servers, async (deployment) => {
      const bytes = await fill(deployment, runs(known, further));
      console.log(`\nIngest of ${shown(total)} Spark-like events of ${shown(bytes / 1000)} KB`);
      const own = await throughTwinlake(deployment, warmUp, total);
      const bare = await throughBareConsumer(deployment, warmUp, total);
      console.log(`  ingest and detector  ${shown(own)} events a second`);
      console.log(`  bare consumer        ${shown(bare)} events a second`);
      return [atLeast("ingest, share of a bare consumer's rate", own / bare, 1 / 3, 'of it')];
    }),
  );
}
