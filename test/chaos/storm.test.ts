import { expect, it, onTestFailed } from 'vitest';
import { cappedVolumes } from '../infra/capped-volume.js';
import { OWN_SERVERS_NEEDS } from '../infra/servers.js';
import { whatIsMissing } from '../infra/unavailable.js';
import { describeWithNeeds } from '../support/cluster.js';
import { buildRig, startReplicas, untilTestEnds } from './rig.js';
import { scheduleOf, STANDING, VISITING } from './schedule.js';
import { Storm } from './storm.js';
import { SEED, wholeNumber } from './variables.js';
import { expectClusterWhole } from './verdicts.js';
import { Workload } from './workload.js';

const FAULTS = wholeNumber('CHAOS_FAULTS', 200);
const VOLUME_MEGABYTES = 128 + FAULTS;
const timeout = 600_000 + FAULTS * 20_000;

describeWithNeeds('a cluster under load', OWN_SERVERS_NEEDS, () => {
  it(`loses nothing in ${FAULTS} faults, from seed ${SEED}`, { timeout }, async () => {
    const noVolumes = await whatIsMissing(cappedVolumes);
    if (noVolumes) console.warn(`Servers crash where their volumes would fill: ${noVolumes}`);
    const storm = new Storm(scheduleOf(SEED, FAULTS, !noVolumes));
    onTestFailed(() => {
      console.error(`CHAOS_SEED=${SEED} CHAOS_FAULTS=${FAULTS} npm run test:chaos\n${storm}`);
    });
    const roles = { ...STANDING, ...VISITING };
    const rig = await buildRig(roles, noVolumes ? undefined : VOLUME_MEGABYTES);
    const standing = await startReplicas(rig, Object.keys(STANDING));
    const workload = Workload.on(rig, untilTestEnds());

    for (const [index, round] of storm.rounds.entries()) {
      await workload.during(() => storm.play(round, rig));
      await Promise.all(standing.map((replica) => replica.ready()));
      const { topic, findings, terms } = await expectClusterWhole(rig, workload);
      await rig.webhook.expectSameAs(topic);
      console.log(
        `Round ${index + 1}, at ${Math.round(storm.seconds)} s: ${findings.length} open findings, ` +
          `${topic.size} events on the topic and ${topic.repeats} repeats, ${terms} terms`,
      );
    }

    console.log(`Faults: ${JSON.stringify(storm.counts)}\n${workload}`);
    expect(await rig.deployment.deadLetterCount(), 'dead letters').toBe(0);
    expect(await rig.deployment.findings()).not.toEqual([]);
    expect(workload.decisions.acknowledged).not.toEqual([]);
  });
});
