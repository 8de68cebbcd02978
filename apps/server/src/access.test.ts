import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { DEFAULT_SESSION_MILLIS, ROLES, SERVICES } from '@twinlake/contracts';
import { Validator } from '@seriousme/openapi-schema-validator';
import { HttpApp } from '@twinlake/service';
import { expect, it, onTestFinished, vi } from 'vitest';
import { type Client, duplicate } from './testing/index.js';
import { CONSOLE, SETTINGS, startServices } from './testing/services.js';
import { MIGRATIONS, temporaryFolder, useDatabase } from '@twinlake/store/testing';
import { adaptersOn } from './embedded-adapters.js';
import { ServerModule } from './server-module.js';
import { StartError } from './start-error.js';
import { startServer } from './start-server.js';

const database = useDatabase();

/** Every route, and what it asks for. A route that is not listed here fails the walk. */
const ROUTES = {
  public: `GET /, GET /assets/{file}, GET /findings/{id}, GET /healthz, GET /readyz, GET /auth/login,
    GET /auth/callback, POST /api/v1/slack/interactions`,
  ingest: 'POST /api/v1/lineage, POST /api/v1/lineage/batch',
  read: `GET /api/v1/findings, GET /api/v1/findings/{id}, GET /api/v1/findings/{id}/case,
    GET /api/v1/findings/{id}/comparison, GET /api/v1/events, GET /api/v1/audit, GET /api/v1/removals,
    GET /api/v1/results, GET /api/v1/notices, GET /api/v1/unreached, GET /api/v1/facts,
    GET /api/v1/overview, GET /api/v1/queue, GET /api/v1/lake, GET /api/v1/tables, GET /api/v1/table,
    GET /api/v1/neighbourhood, GET /api/v1/explanation, GET /api/v1/exceptions, GET /api/v1/undelivered,
    GET /api/v1/routes, GET /api/v1/session, POST /api/v1/session, POST /auth/logout, GET /openapi.json,
    GET /metrics`,
  decide:
    'POST /api/v1/findings/{id}/decisions, POST /api/v1/decisions, POST /api/v1/findings/{id}/checks',
  operate: 'POST /api/v1/dead-letters/replay, GET /api/v1/dead-letters',
};
const ALLOWED = {
  ingest: ['ingest'],
  viewer: ['read'],
  owner: ['read', 'decide'],
  admin: ['ingest', 'read', 'decide', 'operate'],
};
const WALK = Object.entries(ROUTES).flatMap(([needs, list]) =>
  list.split(/,\s+/).map((route) => ({ needs, route })),
);
const tokens = ROLES.map((role) => ({ role, token: `${role}-token` }));

/** The routes that Express has, whatever the server says of itself. */
async function servedRoutes(store) {
  const adapters = await adaptersOn(store);
  const app = await HttpApp.create(ServerModule.register(SERVICES, SETTINGS, adapters, CONSOLE));
  await app.nest.init();
  const layers = app.nest.getHttpAdapter().getInstance().router.stack;
  await app.close();
  return layers
    .filter((layer) => layer.route)
    .map(({ route }) => `${route.stack[0].method} ${route.path.replace(/:(\w+)/, '{$1}')}`)
    .sort();
}

/** 401, 403, or `let in` for whatever the handler then says of a request without its parameters. */
async function knock(url: string, route: string, headers: Record<string, string>) {
  const [method, path] = route.split(' ');
  const sent = request(url + path.replace(/\{\w+\}/, 'x'), { method, headers });
  const [response] = await once(sent.end(), 'response');
  response.destroy();
  expect(response.statusCode, route).toBeLessThan(500);
  return [401, 403].includes(response.statusCode) ? response.statusCode : 'let in';
}

async function expectWalk(
  url: string,
  headers,
  verdict: (needs: string, route: string) => unknown,
) {
  const [seen, expected] = [{}, {}];
  for (const { needs, route } of WALK) {
    seen[route] = await knock(
      url,
      route,
      typeof headers === 'function' ? await headers() : headers,
    );
    expected[route] = verdict(needs, route);
  }
  expect(seen).toEqual(expected);
}

const verdictOn = (role: string) => (needs: string) =>
  needs === 'public' || ALLOWED[role].includes(needs) ? 'let in' : 403;

async function signIn(client: Client, role: string) {
  const begun = await client.post('/api/v1/session', '', { Authorization: `Bearer ${role}-token` });
  const Cookie = begun.headers.getSetCookie()[0].split(';')[0];
  const { csrfToken } = await (await client.get('/api/v1/session', { Cookie })).json();
  return { Cookie, 'Twinlake-CSRF-Token': csrfToken };
}

it('walks every route with every role, by token and by session', async () => {
  const store = await database.open();
  const walked = WALK.map(({ route }) => route.replace(/^\w+/, (method) => method.toLowerCase()));
  expect(walked.sort()).toEqual(await servedRoutes(store));

  const { client, server } = await startServices(store, { auth: { tokens } });
  await server.caughtUp();
  for (const role of ROLES) {
    await expectWalk(client.url, { Authorization: `bearer ${role}-token` }, verdictOn(role));
  }
  for (const role of ['viewer', 'owner', 'admin']) {
    await expectWalk(client.url, () => signIn(client, role), verdictOn(role));
  }
  const strangers = [
    {},
    { Authorization: 'Bearer admin-toke' },
    { Authorization: 'admin-token' },
    { Cookie: 'twinlake-session=admin-token' },
  ];
  for (const headers of strangers) {
    await expectWalk(client.url, headers, (needs) => (needs === 'public' ? 'let in' : 401));
  }
  expect((await client.get('/api/v1/findings/a')).headers.get('www-authenticate')).toBe('Bearer');
});

it("changes nothing for a cookie without its own session's CSRF token", async () => {
  const { client, server } = await startServices(await database.open(), { auth: { tokens } });
  await server.caughtUp();
  const { Cookie } = await signIn(client, 'admin');
  const verdict = (needs, route) =>
    needs !== 'public' && route.startsWith('POST') ? 403 : 'let in';
  await expectWalk(client.url, { Cookie }, verdict);
  await expectWalk(client.url, { ...(await signIn(client, 'admin')), Cookie }, verdict);
});

it('keeps a session over a restart, until it is ended or its token is withdrawn', async () => {
  const store = await database.open();
  const first = await startServices(store, { auth: { tokens } });
  const [viewer, owner] = [
    await signIn(first.client, 'viewer'),
    await signIn(first.client, 'owner'),
  ];
  await first.server.close();

  const left = tokens.filter(({ role }) => role !== 'owner');
  const { client } = await startServices(store, { auth: { tokens: left } });
  const status = async (headers) => (await client.get('/api/v1/session', headers)).status;
  expect([await status(viewer), await status(owner)]).toEqual([200, 401]);
  expect((await client.post('/auth/logout', '', viewer)).ok).toBe(true);
  expect(await status(viewer)).toBe(401);
});

it('ends a session when its time is up', async () => {
  const { client } = await startServices(await database.open(), { auth: { tokens } });
  const headers = await signIn(client, 'viewer');
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + DEFAULT_SESSION_MILLIS + 1000);
  onTestFinished(() => void vi.restoreAllMocks());
  expect((await client.get('/api/v1/session', headers)).status).toBe(401);
});

it('sets a cookie that only HTTPS carries and no script reads', async () => {
  const auth = { tokens, url: 'https://twinlake.example' };
  const { client } = await startServices(await database.open(), { auth });
  const begun = await client.post('/api/v1/session', '', { Authorization: 'Bearer viewer-token' });
  const [cookie] = begun.headers.getSetCookie();
  expect(cookie).toMatch(/^__Host-twinlake-session=[\w-]{43};/);
  expect(cookie.split('; ')).toEqual(
    expect.arrayContaining(['HttpOnly', 'Secure', 'SameSite=Lax', 'Path=/']),
  );
});

it('serves the console under a policy that allows nothing inline or foreign', async () => {
  const { client } = await startServices(await database.open());
  const page = await client.get('/', { Accept: 'text/html' });
  const policy = page.headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'");
  expect(policy).toContain("frame-ancestors 'none'");
  expect(policy).not.toMatch(/unsafe|http|data:|\*/);
  expect(await page.text()).toContain('<script type="module"');
  expect((await client.get('/assets/..%2Findex.html')).status).toBe(404);
});

it("serves no other site's web page when it has no tokens", async () => {
  const { client, log } = await startServices(await database.open());
  const body = JSON.stringify(duplicate('a'));
  const foreign = { Origin: 'https://site.example' };
  expect((await client.post('/api/v1/lineage/batch', body, foreign)).status).toBe(403);
  expect(await log.end()).toEqual({ table: 0 });
  for (const headers of [foreign, { Origin: 'null' }, { Host: 'site.example' }]) {
    await expectWalk(client.url, headers, () => 403);
  }
  expect((await client.get('/', { Origin: client.url })).status).toBe(200);
});

it('does not start beyond loopback without tokens', async () => {
  const data = join(await temporaryFolder(), 'data');
  const options = { host: '0.0.0.0', port: 0, data, settings: SETTINGS, migrations: MIGRATIONS };
  await expect(startServer(options)).rejects.toBeInstanceOf(StartError);
  expect(existsSync(data)).toBe(false);
});

it('describes every route in a valid OpenAPI 3.1 document, and on its index', async () => {
  const store = await database.open();
  const served = await servedRoutes(store);
  const { client } = await startServices(store);
  const document = await client.json('/openapi.json');
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  const described = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method} ${path}`),
  );
  const { routes } = await (await client.get('/', { Accept: 'application/json' })).json();
  const listed = routes.map(({ method, path }) => `${method.toLowerCase()} ${path}`);
  expect(described.sort()).toEqual(served);
  expect(listed.sort()).toEqual(served);
});
