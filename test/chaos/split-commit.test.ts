import { expect, it } from 'vitest';
import { query } from '../infra/postgres.js';
import { OWN_SERVERS_NEEDS } from '../infra/servers.js';
import { changeOf } from '../support/cluster-announcements.js';
import { describeWithNeeds } from '../support/cluster.js';
import { COMMIT } from './depose.js';
import { completion, declaration, rename } from './happenings.js';
import { outwait } from './outwait.js';
import { buildRig, startReplicas } from './rig.js';

/** More changes than the detector puts in one statement. */
const COPIES = 2100;
const BEGINNING = Date.parse('2025-01-01T00:00:00Z') * 1000;
const second = (count: number) => BEGINNING + count * 1_000_000;
const timeout = 600_000;

describeWithNeeds('a detector killed between the parts of a commit', OWN_SERVERS_NEEDS, () => {
  it('makes the rest of its changes when it starts again, each once', { timeout }, async () => {
    const roles = { ingest: 'ingest', detector: 'detector', api: 'api' } as const;
    const rig = await buildRig(roles);
    await startReplicas(rig, Object.keys(roles));
    const { deployment } = rig;
    const { detector } = rig.replicas;
    await deployment.produce(copiesOf('shop.orders'));
    const before = await deployment.settle();
    expect(before.fold()).toHaveLength(COPIES);

    const link = detector.links.postgres;
    const firstPart = link.hold(COMMIT);
    await deployment.post(rename(second(COPIES + 1), 'shop.orders', 'shop.sales').event);
    await outwait('the first part', () => firstPart.isCaught);
    const secondPart = link.hold(COMMIT);
    firstPart.release();
    await outwait('the second part', () => secondPart.isCaught);
    await detector.stop('SIGKILL');
    link.become('refusing');
    link.become('sound');
    const renamed = `SELECT 1 FROM findings WHERE body LIKE '%shop.sales%'`;
    const { length: written } = await query(deployment.databaseUrl, renamed);
    expect(written).toBeGreaterThan(0);
    expect(written).toBeLessThan(COPIES);

    await detector.start();
    const after = await deployment.settle();
    const changes = after
      .since(before)
      .map((event) => `${changeOf(event)} ${event.data.keeper.name}`);
    expect(changes).toEqual(Array(COPIES).fill('updated shop.sales'));
    expect(await deployment.findings()).toEqual(after.fold());
  });
});

function copiesOf(source: string): object[] {
  const columns = ['id', 'amount', 'currency', 'status', 'country', 'channel'];
  const copies = Array.from({ length: COPIES }, (_, index) => {
    const output = { name: `shop.copy_${index}`, columns };
    return completion(second(index + 1), { job: `job_${index}`, source, output });
  });
  return [declaration(second(0), { name: source, columns }), ...copies].map(({ event }) => event);
}
