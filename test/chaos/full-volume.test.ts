import { expect, it } from 'vitest';
import { cappedVolumes } from '../infra/capped-volume.js';
import { OWN_SERVERS_NEEDS } from '../infra/servers.js';
import { until } from '../infra/until.js';
import { describeWithNeeds } from '../support/cluster.js';
import { exhaust } from './faults.js';
import { buildRig, startReplicas, untilTestEnds } from './rig.js';
import { SEED } from './variables.js';
import { expectClusterWhole } from './verdicts.js';
import { Workload } from './workload.js';

const MEGABYTES = 128;
const timeout = 600_000;

describeWithNeeds('a cluster', [...OWN_SERVERS_NEEDS, cappedVolumes], () => {
  async function atWork() {
    const roles = { ingest: 'ingest', detector: 'detector', api: 'api' } as const;
    const rig = await buildRig(roles, MEGABYTES);
    const replicas = await startReplicas(rig, Object.keys(roles));
    const workload = Workload.on(rig, untilTestEnds());
    await workload.during(() => workload.progress());
    async function expectRecovery() {
      await Promise.all(replicas.map((replica) => replica.ready()));
      await workload.progress();
    }
    return { rig, workload, expectRecovery };
  }

  it(`outlasts a full volume under PostgreSQL, from seed ${SEED}`, { timeout }, async () => {
    const { rig, workload, expectRecovery } = await atWork();
    await workload.during(async () => {
      await exhaust(rig, 'postgres');
      await rig.replicas.detector.alive().untilReadyz(503);
      await until('the API to refuse', () => workload.api.refused > 0);
      const { total } = workload.events;
      await until('ingest to go on', () => workload.events.total > total + 50);

      await rig.volumes.postgres!.free();
      await rig.servers.postgres.revive();
      await expectRecovery();
    });
    await expectClusterWhole(rig, workload);
    console.log(`${workload}`);
  });

  it(`outlasts a full volume under Kafka, from seed ${SEED}`, { timeout }, async () => {
    const { rig, workload, expectRecovery } = await atWork();
    await workload.during(async () => {
      await exhaust(rig, 'kafka');
      await expectRefusal(workload);
      const decided = workload.decisions.acknowledged.length;
      await until('the API to go on', () => workload.decisions.acknowledged.length > decided);

      await rig.volumes.kafka!.free();
      await rig.servers.kafka.restart();
      await expectRecovery();
    });
    await expectClusterWhole(rig, workload);
    console.log(`${workload}`);
  });
});

/** While posts are refused, none is acknowledged. */
async function expectRefusal({ ingest, events }: Workload): Promise<void> {
  async function tenRefusals() {
    const before = ingest.refused;
    await until('ingest to refuse', () => ingest.refused >= before + 10);
  }
  await tenRefusals();
  const { total } = events;
  await tenRefusals();
  expect(events.total).toBe(total);
}
