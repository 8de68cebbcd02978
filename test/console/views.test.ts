import { expect, it } from 'vitest';
import { demoLake } from '@twinlake/lake-generator';
import { duplicate } from '@twinlake/server/testing';
import {
  describeInBrowser,
  eventually,
  expectSound,
  NARROW,
  press,
  see,
  visit,
  WIDE,
} from '../support/browser.js';
import { hostileLake, LONG, MARKUP } from './hostile-lake.js';
import { placesAround, plannedServer, served } from './served.js';

const LOOKS = [
  { colorScheme: 'light', viewport: WIDE },
  { colorScheme: 'dark', viewport: NARROW },
] as const;

describeInBrowser("the console's views", (open) => {
  it('are sound on the demo lake, light and wide or dark and narrow', async () => {
    const { client } = await served();
    const { events, planted } = demoLake(Date.now());
    await client.send(...events);
    await eventually(async () => (await client.findings()).length).toBe(planted.length);
    const [finding] = await client.findings();
    for (const look of LOOKS) {
      const page = await open(client.url, look);
      for (const place of placesAround(finding)) {
        await visit(page, place);
        expect(await page.getByRole('alert').allTextContents()).toEqual([]);
        await expectSound(page);
      }
    }

    const page = await open(`${client.url}/#/explore`);
    await page.getByRole('searchbox').fill('funnel br');
    await see(page, '1 dataset');
    await page.getByRole('link', { name: 'sales_gold.funnel_br' }).click();
    await see(page, '6 tables within the 4 columns');
    await page.getByRole('link', { name: 'Compare', exact: true }).first().click();
    await eventually(() => page.getByRole('heading', { name: 'Not flagged' }).count()).toBe(2);
    await page.getByRole('img', { name: 'failed' }).first().waitFor();
  });

  it('show markup, 500 characters and 10,000 columns as text', async () => {
    const { client } = await served();
    await client.send(...hostileLake());
    await eventually(async () => (await client.findings()).length).toBe(1);
    const [finding] = await client.findings();
    const decision = JSON.stringify({ action: 'align', reason: MARKUP + LONG });
    const json = { 'Content-Type': 'application/json' };
    expect((await client.post(`/api/v1/findings/${finding.id}/decisions`, decision, json)).ok).toBe(
      true,
    );

    for (const look of LOOKS) {
      const page = await open(client.url, look);
      for (const place of placesAround(finding)) {
        await visit(page, place);
        if (!/operate\/(?!audit)/.test(place)) await see(page, MARKUP);
        expect(await page.locator('main img, main script, [role=alert]').count()).toBe(0);
        expect(await page.locator('main *').count()).toBeLessThan(2000);
        await expectSound(page);
      }
      await visit(page, `#/findings/${finding.id}`);
      await see(page, '10,000 matched columns');
      await page.getByRole('searchbox', { name: 'Find a column' }).fill('column_9876');
      await eventually(() => page.locator('.column-table tbody tr').count()).toBe(1);
      await press(page, 'Keep');
      expect(
        await page.locator('dialog').evaluate((box) => box.scrollWidth - box.clientWidth),
      ).toBe(0);
    }
  });

  it('have an empty, a loading and an error state, and outlive the server', async () => {
    const { url, start } = await plannedServer();
    const first = await start();
    const page = await open(url);
    await see(page, 'Connect a source');
    await see(page, `twinlake send events.jsonl.gz --to ${url}`);
    await expectSound(page);
    const empty = {
      '#/findings': 'No table is known yet',
      '#/findings/gone': 'Cannot load the finding',
      '#/explore/table?namespace=a&name=b': 'Cannot load the table',
      '#/explore/why': 'Choose two tables',
      '#/operate/audit': 'Nothing has been decided',
      '#/operate/undelivered': 'None has failed',
      '#/nowhere': 'The console has nothing at this address',
    };
    for (const [place, text] of Object.entries(empty)) {
      await visit(page, place);
      await see(page, text);
    }
    await visit(page, '#/operate/undelivered');
    await see(page, 'None is behind');
    await visit(page, '#/');
    await first.client.send(...duplicate('fees'));
    await see(page, 'Stage funnel');

    await eventually(async () => (await first.client.findings()).length).toBe(1);
    const [finding] = await first.client.findings();
    const waiting = await open('about:blank');
    const held = [];
    await waiting.route(/api\/v1\/(?!session|events)/, (route) => void held.push(route));
    for (const place of placesAround(finding).slice(0, -1)) {
      await waiting.goto(`${url}/${place}`);
      await see(waiting, /^Loading the (?!console)/);
      await eventually(async () => {
        const refusal = { status: 503, json: { message: 'The database could not be reached' } };
        await Promise.allSettled(held.splice(0).map((route) => route.fulfill(refusal)));
        return waiting.getByRole('alert').allTextContents();
      }).toContainEqual(expect.stringMatching(/^Cannot load .*The database could not be reached/));
      await waiting.goto('about:blank');
    }

    await visit(page, '#/findings');
    await first.stop('SIGKILL');
    await see(page, 'Reconnecting');
    await see(page, 'shop.fees_copy');
    const second = await start();
    await second.client.send(...duplicate('taxes'));
    await see(page, 'Live');
    await see(page, 'shop.taxes_copy');
  });
});
