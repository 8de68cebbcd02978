import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { demoLake } from '@twinlake/lake-generator';
import { describeInBrowser, expectSound, NARROW, see, WIDE } from '../support/browser.js';
import { jsonLines, scratchFolder } from '../support/cli.js';
import { runTwinlake } from '../support/server-process.js';
import { hostileLake, MARKUP } from './hostile-lake.js';

const folder = scratchFolder();

describeInBrowser('scan --format html', (open) => {
  async function report(events: object[], options: object) {
    const file = folder.save('events.jsonl', jsonLines(events));
    const { stdout } = await runTwinlake('scan', file, '--format', 'html');
    const page = await open('about:blank', options);
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    const url = pathToFileURL(folder.save('report.html', stdout)).href;
    await page.goto(url);
    for (const closed of await page.locator('details.entry').all()) {
      await closed.evaluate((details) => details.setAttribute('open', ''));
    }
    expect(requests).toEqual([url]);
    expect(await page.locator('script, img').count()).toBe(0);
    await expectSound(page);
    return { page, bytes: stdout.length };
  }

  it('is one file that holds each finding with its evidence, lineage and SQL', async () => {
    const { events, planted } = demoLake(Date.UTC(2025, 5, 1));
    const { page } = await report(events, { viewport: WIDE });
    const names = await page.locator('.entry-line .name').allTextContents();
    expect(names.sort()).toEqual(planted.map(({ table }) => table).sort());
    for (const text of ['Stage funnel', 'by SQL', 'EXCEPT ALL', 'would break'])
      await see(page, text);
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe(
      'rgb(245, 247, 248)',
    );
  });

  it('shows markup, 500 characters and 10,000 columns as text', async () => {
    const { page, bytes } = await report(hostileLake(), { viewport: NARROW, colorScheme: 'dark' });
    await see(page, MARKUP);
    expect(bytes).toBeLessThan(1_000_000);
  });
});
