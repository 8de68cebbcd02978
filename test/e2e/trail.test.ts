import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { Client, copied, declared, duplicate } from '@twinlake/server/testing';
import { expect, it, onTestFinished } from 'vitest';
import { freePort } from '../infra/free-port.js';
import { ROLES } from '../infra/service-process.js';
import { listening, parseLines, scratchFolder } from '../support/cli.js';
import { Deployment } from '../support/cluster-deployment.js';
import { webhookSubscriber } from '../support/cluster-webhook.js';
import { describeWithCluster } from '../support/cluster.js';
import { eventually } from '../support/notify-world.js';

const scratch = scratchFolder();
const TRACE = '0af7651916cd43dd8448eb211c80319c';
const STEPS = ['Event accepted', 'Event applied', 'Finding detected', 'Webhook sent'];

/** An OTLP/HTTP endpoint, from the protocol's specification. */
async function startCollector() {
  const spans = [];
  const server = createServer(async (request, response) => {
    const { resourceSpans } = await json(request);
    if (request.url === '/v1/traces' && request.headers['x-key'] === 'hush') {
      spans.push(
        ...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)),
      );
    }
    response.end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    spans,
    traces: { url: `http://127.0.0.1:${server.address().port}`, headers: { 'x-key': 'hush' } },
  };
}

describeWithCluster('an event in a cluster', (cluster) => {
  it("has one trace in every service's log and spans, which goes on from its producer's", async () => {
    const [webhook, { spans, traces }, deployment] = await Promise.all([
      webhookSubscriber(),
      startCollector(),
      Deployment.create(cluster()),
    ]);
    const services = await deployment.start([...ROLES], {
      ...webhook.config,
      traces,
      log: { level: 'info' },
    });
    const logged = () => services.flatMap(({ stderr }) => (stderr ? parseLines(stderr) : []));
    await deployment.produce([declared('orders')]);
    await eventually(logged).toMatchObject([
      { origin: expect.stringMatching(/:\d:0$/), table: 'shop.orders' },
      {},
    ]);

    const traceparent = `00-${TRACE}-b7ad6b7169203331-01`;
    await (
      await deployment.client('ingest')
    ).post('/api/v1/lineage', JSON.stringify(copied('orders')), { traceparent });
    await eventually(() => logged().filter(({ trace_id }) => trace_id === TRACE)).toMatchObject([
      { service: 'ingest', message: STEPS[0], table: 'shop.orders_copy', job: expect.any(String) },
      { service: 'detector', message: STEPS[1] },
      { service: 'detector', message: STEPS[2], keeper: 'shop.orders' },
      { service: 'notifier', message: STEPS[3], status: 200 },
    ]);
    expect(webhook.received.all()[0].traceparent).toContain(TRACE);

    await Promise.all(services.map((service) => service.terminate()));
    const chain = STEPS.map((step) =>
      spans.find(({ name, traceId }) => name === step && traceId === TRACE),
    );
    expect(chain.map(({ parentSpanId }) => parentSpanId)).toEqual([
      'b7ad6b7169203331',
      ...chain.slice(0, -1).map(({ spanId }) => spanId),
    ]);
  });
});

it('follows each event of a batch in the embedded server, whose collector is away', async () => {
  const webhook = await webhookSubscriber();
  const traces = { url: `http://127.0.0.1:${await freePort()}` };
  const config = scratch.save(
    'twinlake.yaml',
    JSON.stringify({ ...webhook.config, traces, log: { level: 'info' } }),
  );
  const server = await listening([
    'serve',
    '--data',
    join(scratch.path, 'data'),
    '--config',
    config,
  ]);
  await new Client(server.url).send(...['a', 'b'].flatMap(duplicate));
  await eventually(webhook.requests).toBe(2);
  const { status, stderr } = await server.stop('SIGTERM');
  const lines = parseLines(stderr);
  const traceOf = (table: string) => lines.find((line) => line.table === table).trace_id;
  for (const table of ['shop.a_copy', 'shop.b_copy']) {
    expect(
      lines.filter(({ trace_id }) => trace_id === traceOf(table)).map(({ message }) => message),
    ).toEqual(STEPS);
  }
  expect(status).toBe(0);
});
