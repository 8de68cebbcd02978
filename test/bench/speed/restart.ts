import type pg from 'pg';
import { FACT_FORMAT } from '@twinlake/messaging';
import { withDeployment, withServers, type Deployment } from './deployment.js';
import { factsOf, lakeFile, sized, writesIn } from './lakes.js';
import { runNode } from '../measure.js';
import { LONGEST_PROBE_SECONDS, metricOf, probing } from './probes.js';
import { scan } from './scan.js';
import { atMost, shown, type Bench, type Target } from './target.js';
import { timeOf } from './waiting.js';

const HEAP = '--max-old-space-size=6144';
const FACTS_A_STATEMENT = 2000;

/** Stores the lake's facts as a detector would have, which spares the run their way through Kafka. */
async function store(database: pg.Client, file: string): Promise<void> {
  const facts: string[] = [];
  let stored = 0;
  async function flush() {
    await database.query(
      `INSERT INTO retained_facts (serial, received_at, format, size, fact)
       SELECT $1 + place, $2, $3, length(fact), fact
       FROM unnest($4::text[]) WITH ORDINALITY AS given (fact, place)`,
      [stored, Date.now(), FACT_FORMAT, facts],
    );
    stored += facts.splice(0).length;
  }
  for await (const write of writesIn(file)) {
    facts.push(...factsOf(write).map((fact) => JSON.stringify(fact)));
    if (facts.length >= FACTS_A_STATEMENT) await flush();
  }
  await flush();
  await database.query('UPDATE detector_state SET last_serial = $1', [stored]);
  await database.query('VACUUM ANALYZE retained_facts');
}

/** From the start of the process until it is ready, with its findings compared to the stored ones. */
async function timeStart(deployment: Deployment) {
  const start = performance.now();
  const [detector] = deployment.launch('detector');
  const isReady = async () => Number((await detector.status('/readyz')) === 200);
  const { result: end, slowestSeconds } = await probing([detector], () => timeOf(isReady, 1));
  const findings = await metricOf(detector, 'twinlake_open_findings');
  const megabytes = (await metricOf(detector, 'process_resident_memory_bytes')) / 1e6;
  await detector.terminate();
  return { seconds: (end - start) / 1000, slowestSeconds, findings, megabytes };
}

export async function benchRestart(bench: Bench): Promise<Target[]> {
  const tables = sized(bench, 1_000_000);
  const file = await lakeFile(bench, tables);
  console.log(`\nRestart of the detector at ${shown(tables)} tables`);
  process.env.NODE_OPTIONS = HEAP;
  const restart = await withServers((servers) =>
    withDeployment(bench, servers, async (deployment) => {
      // The first start makes the tables, and the second stores the findings.
      await timeStart(deployment);
      await store(deployment.database, file);
      await timeStart(deployment);
      return timeStart(deployment);
    }),
  );
  delete process.env.NODE_OPTIONS;
  const scanned = runNode(scan(file));
  const findings = Number(/^Findings: ([\d,]+)/m.exec(scanned.stdout)[1].replaceAll(',', ''));
  console.log(`  restart        ${shown(restart.seconds)} s, ${shown(restart.megabytes)} MB`);
  console.log(`  twinlake scan  ${shown(scanned.seconds)} s`);
  return [
    atMost('restart, beside scan', restart.seconds / scanned.seconds, 1),
    atMost('restart, slowest probe', restart.slowestSeconds, LONGEST_PROBE_SECONDS, 's'),
    atMost(
      'restart, findings more or fewer than scan',
      Math.abs(restart.findings - findings),
      0,
      `of ${shown(findings)}`,
    ),
  ];
}
