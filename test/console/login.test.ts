import type { Page } from 'playwright-core';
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
import { startIdentityProvider } from '../support/identity-provider.js';
import { family, plannedServer } from './served.js';

const GROUPS = {
  payer: ['payments'],
  reader: ['analysts'],
  stranger: ['sales'],
  'feed-job': ['jobs'],
};
const roles = { owner: ['payments'], viewer: ['analysts'], ingest: ['jobs'] };

async function logIn(page: Page, account: string, link = 'Sign in with single sign-on') {
  await page.getByRole('link', { name: link }).click();
  await page.getByLabel('Account').fill(account);
  await press(page, 'Continue');
}

async function guarded() {
  const { url, start } = await plannedServer();
  const provider = await startIdentityProvider(url, GROUPS);
  const tokens = [{ token: 'operator-token', role: 'admin', name: 'operator' }];
  const server = await start({ auth: { url, tokens, oidc: { ...provider.settings, roles } } });
  const post = async (token: string, events: object[]) => {
    const headers = { Authorization: `Bearer ${token}` };
    return (await server.client.post('/api/v1/lineage/batch', JSON.stringify(events), headers))
      .status;
  };
  return { url, provider, server, post };
}

describeInBrowser('the console behind an OpenID provider', (open) => {
  it('lets an owner decide on their own findings, and a viewer on none', async () => {
    const { url, provider, server, post } = await guarded();
    const token = await provider.accessToken('feed-job');
    expect(await post(await provider.accessToken('feed-job', 'urn:other'), [])).toBe(401);
    expect(await post(token, family('leads', 'team:sales'))).toBe(200);

    const owner = await open(`${url}/#/findings`);
    await see(owner, 'Sign in with a token');
    await expectSound(owner);
    await logIn(owner, 'payer');
    await see(owner, 'payer@lake.example');
    await eventually(() => queued(owner)).toEqual(['shop.leads_copy']);
    expect(await owner.evaluate('document.cookie + localStorage.length')).toBe('0');

    await see(owner, 'Live');
    await post(token, family('fees', 'team:payments'));
    await owner.getByRole('link', { name: 'shop.fees_copy' }).click();
    await see(owner, 'Next: verify.');

    const viewer = await open(owner.url());
    await logIn(viewer, 'reader');
    await see(viewer, 'Your role may not decide.');
    expect(await viewer.getByRole('button', { name: 'Keep' }).count()).toBe(0);
    const id = owner.url().split('/').at(-1);
    const refusal = await viewer.evaluate(async (path) => {
      const { csrfToken } = await (await fetch('api/v1/session')).json();
      const headers = { 'Content-Type': 'application/json', 'Twinlake-CSRF-Token': csrfToken };
      const response = await fetch(path, { method: 'POST', headers, body: '{"action":"snooze"}' });
      return [response.status, (await response.json()).message];
    }, `api/v1/findings/${id}/decisions`);
    expect(refusal).toEqual([403, 'Your role lacks the decide permission']);

    await press(owner, 'Keep');
    await owner.getByLabel('Reason').fill('Frozen for the auditors');
    await expectSound(owner);
    await owner.keyboard.press('Enter');
    await see(owner, 'Closed. It is kept on purpose.');
    await see(viewer, /Kept by payer@lake.example.*Frozen for the auditors/);

    await visit(owner, '#/findings');
    await owner.getByRole('link', { name: 'shop.leads_copy' }).click();
    await see(owner, "Only this table's owners and admins may decide.");

    await press(owner, 'Sign out');
    await see(owner, 'Sign in with single sign-on');
    expect(server.output.stderr).toBe('');
  });

  it('says why someone is not let in, and takes a token', async () => {
    const { url } = await guarded();
    const page = await open(url);
    await page.getByRole('link', { name: 'Sign in with single sign-on' }).click();
    await press(page, 'Decline');
    await see(page, 'The identity provider did not sign you in.');
    await logIn(page, 'stranger');
    await see(page, 'None of your groups may use the console.');
    await page.getByRole('link', { name: 'Sign in as someone else' }).click();
    await page.getByLabel('Account').waitFor();

    await page.goto(`${url}/auth/callback?code=made-up&state=of-another-browser`);
    await see(page, 'began in another browser');

    await page.getByLabel('Access token').fill('operator-toke');
    await press(page, 'Sign in with a token');
    await see(page, 'The server knows no such token.');
    await page.getByLabel('Access token').fill(' operator-token ');
    await press(page, 'Sign in with a token');
    await see(page, 'Connect a source');
    await see(page, 'operator admin');
  });
});
