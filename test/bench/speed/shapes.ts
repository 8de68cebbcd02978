import { DEFAULT_SETTINGS, DEFAULT_VERIFY } from '@twinlake/contracts';
import { Engine, type Steps } from '@twinlake/engine';
import { HARD_SHAPES, type HardShape } from '@twinlake/lake-generator';
import { CompressionTypes } from 'kafkajs';
import { connectedProducer } from '../../infra/topics.js';
import { withDeployment, withServers, type Deployment } from './deployment.js';
import { factsOf } from './lakes.js';
import { LONGEST_PROBE_SECONDS, probing } from './probes.js';
import { atMost, shown, type Bench, type Target } from './target.js';
import { timeOf } from './waiting.js';

/** Work on every pair would take a hundred times as long. */
const NEAR_LINEAR = 20;

/** The last event is alone, so that it changes a lake that has settled. */
function* batchesOf(shape: HardShape, times: number): Iterable<object[]> {
  const batch: object[] = [];
  for (const event of shape.events(times)) {
    if (batch.length === shape.batch) yield batch.splice(0);
    batch.push(event);
  }
  yield* [batch.slice(0, -1), batch.slice(-1)].filter(({ length }) => length > 0);
}

/** The engine's time, as a detector that plans checks drives it, and its longest step. */
function inEngine(shape: HardShape, times: number) {
  globalThis.gc();
  const engine = new Engine(DEFAULT_SETTINGS, DEFAULT_VERIFY);
  let [seconds, longest, serial] = [0, 0, 0];
  function time(steps: Steps<unknown>) {
    for (let isDone = false; !isDone;) {
      const start = performance.now();
      isDone = steps.next().done;
      const step = (performance.now() - start) / 1000;
      [seconds, longest] = [seconds + step, Math.max(longest, step)];
    }
  }
  for (const batch of batchesOf(shape, times)) {
    for (const fact of batch.flatMap(factsOf)) time(engine.adding(fact, ++serial));
    time(engine.settling());
    time(engine.takingRequests());
    engine.takeForgotten();
  }
  return { seconds, longest, findings: engine.findings().length };
}

/** One key keeps the events in order. */
async function throughServices(deployment: Deployment, shape: HardShape, times: number) {
  const { brokers, topics, database } = deployment;
  const services = await deployment.start('ingest', 'detector');
  const producer = await connectedProducer(brokers);
  const count = async (sql: string) =>
    Number(Object.values((await database.query(sql)).rows[0])[0]);
  const { slowestSeconds } = await probing(services, async () => {
    let sent = 0;
    const send = (batch: object[]) => {
      sent += batch.length;
      const messages = batch.map((event) => ({ key: 'all', value: JSON.stringify(event) }));
      return producer.send({ topic: topics.events, messages, compression: CompressionTypes.GZIP });
    };
    for (const batch of batchesOf(shape, times)) await send(batch);
    await timeOf(deployment.committed, sent);
    // The changes of the last event may take many commits. This one's comes after them all.
    await send([{ eventTime: Date.now(), dataset: { namespace: 'bench', name: 'end' } }]);
    await timeOf(deployment.committed, sent);
  });
  await producer.disconnect();
  const findings = await count('SELECT count(*) FROM findings WHERE rank IS NOT NULL');
  return { slowestSeconds, findings };
}

export async function benchShapes(bench: Bench): Promise<Target[]> {
  const targets: Target[] = [];
  const findings = new Map<HardShape, number>();
  console.log(
    '\nHard shapes in the engine: seconds, the same at ten times the size, and the longest step',
  );
  for (const shape of HARD_SHAPES) {
    inEngine(shape, bench.scale / 10);
    const [one, ten] = [inEngine(shape, bench.scale), inEngine(shape, bench.scale * 10)];
    findings.set(shape, one.findings);
    const cells = [one.seconds, ten.seconds, ten.longest].map((value) => shown(value).padStart(8));
    console.log(`  ${shape.name.padEnd(46)}${cells.join('')}`);
    targets.push(
      atMost(`${shape.name}, at ten times the size`, ten.seconds / one.seconds, NEAR_LINEAR),
      atMost(`${shape.name}, longest step there`, ten.longest, LONGEST_PROBE_SECONDS, 's'),
    );
  }
  await withServers(async (servers) => {
    for (const shape of HARD_SHAPES) {
      const seen = await withDeployment(bench, servers, (one) =>
        throughServices(one, shape, bench.scale),
      );
      const wrong = Math.abs(seen.findings - findings.get(shape));
      targets.push(
        atMost(`${shape.name}, slowest probe`, seen.slowestSeconds, LONGEST_PROBE_SECONDS, 's'),
        atMost(
          `${shape.name}, findings more or fewer in a cluster`,
          wrong,
          0,
          `of ${shown(seen.findings)}`,
        ),
      );
    }
  });
  return targets;
}
