import { once } from 'node:events';
import { createServer } from 'node:net';
import { declared } from '@twinlake/server/testing';
import { expect, it, onTestFinished } from 'vitest';
import { freePort } from '../infra/free-port.js';
import { jsonLines, parseLines, scratchFolder, twinlake } from '../support/cli.js';
import { startRestCatalog } from '../support/rest-catalog.js';

const scratch = scratchFolder();
const known = scratch.save('known.jsonl', jsonLines([declared('gone')]));
const TABLES = { shop: ['a', 'b', 'c', 'd', 'e f/g'], web: ['h'], zoo: [] };

async function tablesIn(url: string, more = {}) {
  const catalogs = { main: { url, namespace: 'hive://lake', ...more } };
  const config = scratch.save('crawl.yaml', JSON.stringify({ catalogs }));
  const { status, stdout, stderr } = await twinlake([
    'tables',
    'catalog:main',
    known,
    '--config',
    config,
  ]);
  return { status, stderr, names: stdout ? parseLines(stdout).map(({ name }) => name) : [] };
}

it('pages, retries, renews its token and keeps to its concurrency, and then drops what it did not find', async () => {
  const catalog = await startRestCatalog(TABLES, 'hush');
  let requests = 0;
  catalog.fault = () => {
    if (++requests === 20) catalog.token = 'second';
    return [3, 18].includes(requests) ? 503 : undefined;
  };
  expect(await tablesIn(catalog.url, { user: 'me', password: 'hush', concurrency: 2 })).toEqual({
    status: 0,
    stderr: '',
    names: ['shop.a', 'shop.b', 'shop.c', 'shop.d', 'shop.e f/g', 'web.h'],
  });
  expect(catalog.mostAtOnce).toBe(2);
});

it.each([
  [
    'a database is refused',
    ({ pathname }) => (pathname.endsWith('web/tables') ? 403 : undefined),
    {},
  ],
  [
    'a database is hidden',
    ({ pathname }) => (pathname.endsWith('web/tables') ? 404 : undefined),
    {},
  ],
  [
    'a listing breaks off',
    ({ pathname, search }) =>
      pathname.endsWith('tables') && search.includes('Token=2') ? 404 : undefined,
    {},
  ],
  ['it is told not to', () => undefined, { reconcile: false }],
  ['the database is not among those to crawl', () => undefined, { databases: ['web'] }],
])('drops nothing if %s', async (_, fault, more) => {
  const catalog = Object.assign(await startRestCatalog(TABLES), { fault });
  expect((await tablesIn(catalog.url, more)).names).toContain('shop.gone');
});

it('drops nothing for an empty catalog', async () => {
  expect((await tablesIn((await startRestCatalog({ shop: [] })).url)).names).toEqual(['shop.gone']);
});

it('keeps the properties that warn against a removal, and two warehouses apart', async () => {
  const catalog = await startRestCatalog({ shop: ['a'] });
  const properties = {
    Legal_Hold: 'see https://x/?key=1',
    ttl: '30d',
    'history.expire.max-ref-age-ms': '9',
    key: 'hush',
  };
  catalog.metadata.a = { properties };
  const { stdout } = await twinlake([
    'tables',
    ...['dev', 'prod'].map((name) => `${catalog.url}?warehouse=${name}`),
  ]);
  expect(parseLines(stdout).map(({ tags }) => tags)).toEqual(
    Array(2).fill({ legal_hold: 'set', ttl: '30d' }),
  );
});

it('names a table that cannot be loaded, and reads the others', async () => {
  const catalog = await startRestCatalog({ shop: ['a', 'gone'] });
  catalog.fault = ({ pathname }) => (pathname.endsWith('/gone') ? 500 : undefined);
  expect(await tablesIn(catalog.url)).toMatchObject({
    names: ['shop.a', 'shop.gone'],
    stderr: expect.stringContaining('shop.gone: the catalog answered HTTP 500'),
  });
});

it('names a catalog that is away, or that refuses, and never its secret', async () => {
  const place = `127.0.0.1:${await freePort()}`;
  const urls = [`thrift://${place}`, `iceberg+http://${place}`, `trino://${place}/iceberg`];
  for (const { status, stderr } of await Promise.all(urls.map((url) => twinlake(['scan', url])))) {
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(new RegExp(`the catalog \\w+://${place}.*ECONNREFUSED`)),
    ]);
  }
  const { stderr } = await tablesIn((await startRestCatalog(TABLES, 'hush')).url, {
    password: 'wrong-secret',
  });
  expect(stderr).toMatch(
    /^twinlake: the catalog main \(http:.*\) refused the credentials \(HTTP 401\)\n$/,
  );
});

it('says so if a port does not speak Thrift', async () => {
  const server = createServer((socket) =>
    socket.on('error', () => {}).end('HTTP/1.1 400 Bad Request\r\n\r\n'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { stderr } = await twinlake(['scan', `thrift://127.0.0.1:${server.address().port}`]);
  expect(stderr).toContain('does not answer as a Metastore');
});

it('says how to get Spark, if promote finds none', async () => {
  const args = ['promote', 'bronze', '--table', 'a.b', '--key', 'id'];
  const { status, stderr } = await twinlake(args, {
    env: { SPARK_HOME: undefined, PATH: scratch.path },
  });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/Spark was not found[^]*install-spark\.js/),
  ]);
});
