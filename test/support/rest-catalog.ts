import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** An Iceberg REST catalog from its specification, with small pages, a prefix, OAuth and faults on demand. */
export async function startRestCatalog(tables: Record<string, string[]>, secret?: string) {
  const state = {
    tables,
    /** A status with which to answer instead. */
    fault: (() => undefined) as (url: URL) => number | undefined,
    /** More of each table's metadata, by its name. */
    metadata: {} as Record<string, object>,
    token: 'first',
    mostAtOnce: 0,
  };
  let atOnce = 0;
  function answer({ pathname, searchParams }: URL): object | undefined {
    const paged = (key: string, items: unknown[]) => {
      const start = Number(searchParams.get('pageToken'));
      return {
        [key]: items.slice(start, start + 2),
        'next-page-token': start + 2 < items.length ? String(start + 2) : null,
      };
    };
    if (pathname === '/v1/config') return { defaults: {}, overrides: { prefix: 'main' } };
    const [, database, table] =
      /^\/v1\/main\/namespaces(?:\/(\w+)\/tables(?:\/(.+))?)?$/.exec(pathname) ?? [];
    if (!database)
      return paged(
        'namespaces',
        searchParams.has('parent') ? [] : Object.keys(state.tables).map((name) => [name]),
      );
    if (!table)
      return paged(
        'identifiers',
        state.tables[database].map((name) => ({ namespace: [database], name })),
      );
    const fields = ['id', 'customer', 'amount', 'placed_at'].map((name, id) => ({
      id,
      name,
      type: 'string',
    }));
    return {
      metadata: {
        'current-schema-id': 1,
        schemas: [
          { 'schema-id': 0, fields: [] },
          { 'schema-id': 1, fields },
        ],
        ...state.metadata[table],
      },
    };
  }
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://catalog');
    const form = new URLSearchParams(await text(request));
    state.mostAtOnce = Math.max(state.mostAtOnce, ++atOnce);
    await sleep(5);
    atOnce -= 1;
    const isGrant = url.pathname === '/v1/oauth/tokens';
    const isKnown = isGrant
      ? form.get('client_secret') === secret
      : request.headers.authorization === `Bearer ${state.token}`;
    const status = secret && !isKnown ? 401 : (state.fault(url) ?? 200);
    response
      .writeHead(status)
      .end(JSON.stringify(isGrant ? { access_token: state.token } : answer(url)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(state, {
    url: `iceberg+http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  });
}
