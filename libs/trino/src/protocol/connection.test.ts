import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inspect } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { Connection } from './connection.js';

/** Sends one statement to a server that answers with these statuses in turn. */
async function sendTo(statuses: readonly number[]) {
  let requests = 0;
  const server = createServer((_, response) => response.writeHead(statuses[requests++]!).end('ok'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const connection = new Connection({ url, user: 'me', password: 'hush', catalogs: {} });
  const { signal } = new AbortController();
  const answer = await connection
    .send({ method: 'POST', path: '/v1/statement', body: 'SELECT 1', signal })
    .catch((fault) => inspect(fault, { depth: null }));
  return { answer, requests };
}

it.each([
  [[429, 503, 200], /^ok$/],
  [[503, 503, 503, 503], /could not be reached \(HTTP 503\)/],
  [[503, 503, 401], /refused the user or password/],
  [[500], /could not be reached \(HTTP 500\)/],
])(
  'tries again only while the server is busy, and four times at most: %j',
  async (statuses, end) => {
    const { answer, requests } = await sendTo(statuses);
    expect(answer).toMatch(end);
    expect(answer).not.toContain('hush');
    expect(requests).toBe(statuses.length);
  },
);
