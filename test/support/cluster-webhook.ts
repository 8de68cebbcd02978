import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { until } from '../infra/until.js';
import { Announcements } from './cluster-announcements.js';

/** A webhook on loopback that takes everything, and the configuration that points at it. */
export async function webhookSubscriber() {
  const received = new Announcements();
  const eventIds = new Map<string, string>();
  let requests = 0;
  let onIgnored: (() => void) | undefined;
  const server = createServer(async (request, response) => {
    if (onIgnored) {
      onIgnored();
      onIgnored = undefined;
      return;
    }
    requests += 1;
    // A notifier that is killed may leave half a request.
    const body = await text(request).catch(() => null);
    if (body !== null) eventIds.set(String(request.headers['webhook-id']), received.add(body).id);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const secret = `whsec_${randomBytes(24).toString('base64')}`;

  /** The next request is neither read nor answered. Resolves when it arrives. */
  function ignoreNext() {
    return new Promise<void>((resolve) => (onIgnored = resolve));
  }

  async function expectSameAs(topic: Announcements) {
    await until(`${topic.size} events at the webhook`, () => received.size >= topic.size);
    // A retry may overtake or be overtaken, so the order is that of the ids.
    received.expectLawful(received.events());
    expect(received.events()).toEqual(topic.events());
    expect(eventIds.size, 'each event has one webhook-id').toBe(received.size);
  }
  return {
    config: { notify: { webhooks: [{ url, secret }] } },
    received,
    requests: () => requests,
    ignoreNext,
    expectSameAs,
  };
}
