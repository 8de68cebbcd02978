import { readdir } from 'node:fs/promises';
import { dropped } from '@twinlake/server/testing';
import { expect, it } from 'vitest';
import {
  describeInBrowser,
  eventually,
  expectSound,
  press,
  queued,
  see,
  visit,
} from '../support/browser.js';
import { ORDERS, ParquetLake } from '../support/parquet-lake.js';
import { family, served } from './served.js';

describeInBrowser('reviewing in the console', (open) => {
  it('shows a posted copy at once, filters by the address, and decides by keyboard in bulk', async () => {
    const { client } = await served();
    await client.send(...family('fees', 'team:pay', ['a', 'b']), ...family('leads', 'team:sales'));
    const page = await open('about:blank');
    // Without its timers for renewal, only the event stream can bring a change.
    await page.addInitScript('window.setInterval = () => 0');
    await page.goto(`${client.url}/#/findings`);
    await see(page, '3 findings under 2 keepers');
    await see(page, 'Live');
    await client.send(...family('taxes', 'team:pay'));
    await see(page, 'shop.taxes_copy');
    const ranked = (await client.findings()).map(({ table }) => table.name);
    expect((await queued(page)).sort()).toEqual(ranked.sort());

    await page.getByRole('combobox', { name: 'Owner' }).selectOption('team:pay');
    await see(page, '3 findings under 2 keepers');
    await page.locator('h1').click();
    await page.keyboard.press('/');
    await page.keyboard.type('FEES');
    await eventually(() => queued(page)).toEqual(['shop.fees_a', 'shop.fees_b']);
    const shared = await open(page.url());
    await eventually(() => queued(shared)).toEqual(['shop.fees_a', 'shop.fees_b']);
    expect(await shared.getByRole('searchbox').inputValue()).toBe('FEES');

    await page.bringToFront();
    for (const key of ['ArrowDown', 'x', 'j', 'x']) await page.keyboard.press(key);
    await see(page, '2 selected');
    await expectSound(page);
    await page.keyboard.press('n');
    await page.keyboard.type('One row a day');
    await page.keyboard.press('Enter');
    await see(page, '2 findings marked as wrong');
    await see(page, 'No finding matches');
    const { entries } = await client.json('/api/v1/audit');
    expect(entries.map(({ action, reason }) => `${action}: ${reason}`)).toEqual(
      Array(2).fill('not-duplicate: One row a day'),
    );
    await press(page, 'Undo');
    await eventually(() => queued(page)).toEqual(['shop.fees_a', 'shop.fees_b']);

    await page.getByRole('link', { name: 'shop.fees_a' }).focus();
    for (const key of ['j', 'Enter']) await page.keyboard.press(key);
    await see(page, '3 tables with the same columns');
    expect(await page.locator('h1').textContent()).toBe('shop.fees_b');
    await eventually(() => page.locator('.node.keeper .node-name').allTextContents()).toEqual([
      'fees',
    ]);
    await eventually(() => page.locator('path.edge').count()).toBe(2);

    await page.goBack();
    await eventually(() => page.locator(':focus').textContent()).toBe('shop.fees_b');
    await page.keyboard.press('Enter');
    await press(page, 'Snooze');
    await press(page, 'Snooze');
    await see(page, 'It is snoozed');
    await visit(page, '#/operate/exceptions');
    await see(page, 'Snoozed by');
    await press(page, 'Take back');
    await press(page, 'Take back');
    await see(page, 'No finding is hidden');
  });

  it('does not undo what someone else decided a moment earlier', async () => {
    const { client } = await served();
    await client.send(...family('fees', 'team:pay', ['a', 'b']));
    const page = await open(`${client.url}/#/findings`);
    for (const name of ['shop.fees_a', 'shop.fees_b'])
      await page.getByLabel(`Select ${name}`).check();
    await press(page, 'Snooze');
    const first = (await client.findings()).find(({ table }) => table.name === 'shop.fees_a');
    await page.request.post(`${client.url}/api/v1/findings/${first.id}/decisions`, {
      data: { action: 'snooze' },
    });
    await press(page, 'Snooze');
    await see(page, '1 finding snoozed, 1 left as before');
    await press(page, 'Undo');
    await eventually(() => queued(page)).toEqual(['shop.fees_b']);
  });

  it('shows no old proof as current once the keeper is dropped', async () => {
    const lake = await ParquetLake.create();
    const { client } = await served({ verify: { locations: [lake.root] } });
    await client.send(
      await lake.write('orders', ORDERS),
      await lake.write('copy', ORDERS, ['orders']),
    );
    const page = await open(`${client.url}/#/findings?confidence=verified`);
    await page.getByRole('link', { name: 'shop.copy' }).click();
    await see(page, 'no write seen since');
    await client.send({ ...dropped('orders'), eventTime: new Date().toISOString() });
    await see(page, 'Before this finding closed, it had');
    await see(page, 'delete nothing on it');
    expect(await page.locator('main').textContent()).not.toMatch(/no write seen|EXCEPT ALL|Costs/);
    expect(await page.locator('.badge.good').count()).toBe(0);
  });

  it('proves a copy, names its reader, quarantines it and restores it', async () => {
    const lake = await ParquetLake.create();
    const { client } = await served({
      verify: { locations: [lake.root] },
      removal: { folders: [lake.root] },
    });
    await client.send(
      await lake.write('orders', ORDERS),
      await lake.write('copy', ORDERS, ['orders']),
      await lake.write('busy', `${ORDERS} WHERE i < 900`, ['orders']),
      await lake.write('totals', 'SELECT 1 AS total', ['busy']),
    );
    const page = await open(`${client.url}/#/findings?confidence=verified`);
    await page.getByRole('link', { name: 'shop.busy' }).click();
    await see(page, 'A removal would break 1 job');
    await see(page, 'It feeds 1 dataset');
    await eventually(() => page.locator('.node.reader .node-name').allTextContents()).toContain(
      'totals',
    );
    await press(page, 'Remove');
    await see(page, 'It cannot be removed yet.');
    await see(page, 'These jobs read it, and would break');
    await page.keyboard.press('Escape');

    await page.goBack();
    await page.getByRole('link', { name: 'shop.copy' }).click();
    await see(page, 'no write seen since');
    await see(page, 'EXCEPT ALL');
    await expectSound(page);
    const checkedAt = () => page.locator('.subhead time').getAttribute('datetime');
    const before = await checkedAt();
    await press(page, 'Verify now');
    await eventually(checkedAt).not.toBe(before);

    await press(page, 'Remove');
    await page.getByLabel('I have stopped the jobs that write it').check();
    await press(page, 'Remove');
    await see(page, 'In quarantine, to be dropped');
    expect(await readdir(lake.root)).not.toContain('copy');
    await visit(page, '#/operate/removals');
    await expectSound(page);
    await press(page, 'Restore');
    await press(page, 'Restore');
    await see(page, 'No removal is in progress');
    expect(await readdir(lake.root)).toContain('copy');
    await visit(page, '#/operate/audit');
    await see(page, 'Restored');
  });
});
