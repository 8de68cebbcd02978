import { expect, it } from 'vitest';
import { duplicate } from '@twinlake/server/testing';
import {
  describeInBrowser,
  eventually,
  expectSound,
  press,
  see,
  visit,
} from '../support/browser.js';
import { Deployment } from '../support/cluster-deployment.js';
import { describeWithCluster } from '../support/cluster.js';

describeWithCluster('the console of an api role', (cluster) => {
  describeInBrowser('on Kafka and PostgreSQL', (open) => {
    it('follows Kafka, asks the detector, and replays a dead letter', async () => {
      const deployment = await Deployment.create(cluster());
      await deployment.start(['ingest', 'detector', 'api']);
      const page = await open(`${(await deployment.client('api')).url}/#/findings`);
      await see(page, 'No table is known yet');
      await deployment.produce([...duplicate('fees'), { eventTime: 'yesterday', job: 7 }]);
      await page.getByRole('link', { name: 'shop.fees_copy' }).click();
      await see(page, '4 matched columns');
      await page.locator('.node.keeper').click();
      await see(page, '2 tables within the 4 columns');

      await eventually(() => deployment.deadLetterCount()).toBe(1);
      await visit(page, '#/operate/dead-letters');
      await see(page, deployment.kafka.topics.events);
      await expectSound(page);
      await press(page, 'Replay');
      await see(page, 'Sent 1 message again.');
      await eventually(() => deployment.deadLetterCount()).toBe(2);

      await deployment.running('detector')[0].stop('SIGTERM');
      await visit(page, '#/findings');
      await see(page, 'shop.fees_copy');
      await page.goto(new URL('#/explore', page.url()).href);
      expect(await page.getByRole('alert').textContent()).toMatch(
        /Cannot load the tables.*detector/,
      );
    });
  });
});
