import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { chromiumProgram } from '../infra/programs.js';
import { describeWithNeeds } from './cluster.js';

export const WIDE = { width: 1360, height: 860 };
export const NARROW = { width: 360, height: 740 };
const PATIENCE = { timeout: 30_000 };

export type Open = (url: string, options?: BrowserContextOptions) => Promise<Page>;

/**
 * A suite in Chromium. Each `open` is another person's browser. The test fails if one of its pages
 * throws, opens an alert, breaks its content policy or asks for anything beyond this machine.
 */
export function describeInBrowser(name: string, suite: (open: Open) => void) {
  describeWithNeeds(name, [chromiumProgram], () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath: chromiumProgram() });
    });
    afterAll(() => browser.close());

    suite(async (url, options) => {
      const context = await browser.newContext({ viewport: WIDE, ...options });
      context.setDefaultTimeout(PATIENCE.timeout);
      const page = await context.newPage();
      const faults = watch(page);
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      await page.goto(url);
      return page;
    });
  });
}

function watch(page: Page): string[] {
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('dialog', (dialog) => faults.push(`A dialog: ${dialog.message()}`));
  page.on('request', (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|file:|data:)/.test(request.url())) faults.push(request.url());
  });
  page.on('console', (message) => {
    if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  return faults;
}

export function eventually<Value>(ask: () => Value | Promise<Value>) {
  return expect.poll(ask, PATIENCE);
}

export function see(page: Page, text: string | RegExp) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export function press(page: Page, name: string) {
  return page.getByRole('button', { name, exact: true }).last().click();
}

/** The tables in the review queue, from the top. */
export function queued(page: Page) {
  return page.locator('[data-finding] .name').allTextContents();
}

/** Moves within the console, and waits until nothing is loading. */
export async function visit(page: Page, place: string) {
  await page.goto(new URL(place, page.url()).href);
  await page.evaluate('new Promise(requestAnimationFrame)');
  await page.locator('h1').waitFor({ state: 'attached' });
  await eventually(() => page.locator('.loading').count()).toBe(0);
}

/** No serious or critical violation by axe, and nothing that makes the page scroll sideways. */
export async function expectSound(page: Page) {
  if (await page.evaluate('typeof axe === "undefined"')) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"], preload: false })',
  );
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
  expect(serious, page.url()).toEqual([]);
  const overflow = 'document.documentElement.scrollWidth - document.documentElement.clientWidth';
  expect(await page.evaluate(overflow), page.url()).toBe(0);
}
