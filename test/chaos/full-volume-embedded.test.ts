import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFailed, onTestFinished } from 'vitest';
import { Client } from '@twinlake/server/testing';
import { temporaryFolder } from '@twinlake/store/testing';
import { cappedVolumes } from '../infra/capped-volume.js';
import { ServiceProcess } from '../infra/service-process.js';
import { describeWithNeeds } from '../support/cluster.js';
import { outwait } from './outwait.js';
import { REMEMBER_ALL, untilTestEnds, volumeForTest } from './rig.js';
import { SEED } from './variables.js';
import { expectNothingLost } from './verdicts.js';
import { Workload } from './workload.js';

const MEGABYTES = 128;
const timeout = 900_000;

describeWithNeeds('the embedded server on a full volume', [cappedVolumes], () => {
  it(
    `refuses or stops, and has lost nothing once there is room, from seed ${SEED}`,
    { timeout },
    async () => {
      const volume = await volumeForTest(MEGABYTES);
      const configFile = join(await temporaryFolder(), 'twinlake.yaml');
      await writeFile(configFile, JSON.stringify(REMEMBER_ALL));
      const launch = () => new ServiceProcess('all', { data: volume.folder, configFile, volume });
      let server = launch();
      onTestFinished(async () => void (await server.stop('SIGKILL')));
      onTestFailed(() => console.error(server.stderr));
      let hasRoom = true;
      /** While there is room, a server that has stopped is started again, as a supervisor would. */
      function addresses() {
        if (hasRoom && !server.running) server = launch();
        return server.running && server.address ? [server.address] : [];
      }
      const workload = new Workload(addresses, untilTestEnds());

      async function expectExit(status: number, words: string) {
        await outwait('the server to stop', () => !server.running);
        expect(await server.stop('SIGKILL')).toBe(status);
        expect(server.stderr).toContain(words);
      }
      async function fill() {
        hasRoom = false;
        await volume.fill();
      }
      async function recover() {
        await volume.free();
        hasRoom = true;
        await workload.progress();
      }

      // Under load a table cannot grow. Ingest then refuses, or the detector stops the server.
      await workload.during(async () => {
        await workload.progress();
        await fill();
        await outwait('a write to fail', () => server.stderr.includes('No space left'));
        await outwait('a refusal', () => workload.ingest.refused > 0 || !server.running);
        await recover();
      });

      // At rest it is the checkpoint of the upkeep, and that crashes the database.
      await expectNothingLost(new Client(await server.url()), workload);
      await fill();
      await expectExit(3, 'No space left');
      await fill();
      server = launch();
      await expectExit(2, 'disk may be full');

      await workload.during(recover);
      await expectNothingLost(new Client(await server.url()), workload);
      console.log(`${workload}`);
    },
  );
});
