// A server that takes a connection and never answers must not hold a request for ever.
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { crawl, tryCatalog } from '@twinlake/catalogs';
import { catalogOf, loadSettings } from '@twinlake/config';
import { putFile } from '@twinlake/notifier';
import { expect, it, onTestFinished } from 'vitest';

const settings = await loadSettings({ env: {} });
const running = new AbortController().signal;

async function silentServer() {
  const sockets: Socket[] = [];
  const server = createServer((socket) => sockets.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, sockets };
}

/** Every timeout takes a second, in which garbage is collected. A spy would keep the signals alive. */
function hurryTimeouts() {
  const { timeout } = AbortSignal;
  AbortSignal.timeout = () => timeout.call(AbortSignal, 1000);
  setFlagsFromString('--expose-gc');
  const collecting = setInterval(runInNewContext('gc'), 200);
  onTestFinished(() => {
    clearInterval(collecting);
    AbortSignal.timeout = timeout;
  });
}

it('gives up on an Iceberg REST catalog', { timeout: 15_000 }, async () => {
  const { address } = await silentServer();
  const catalog = catalogOf(`iceberg+http://${address}`, [])!;
  hurryTimeouts();
  await expect(tryCatalog(catalog, settings, running)).rejects.toThrow(
    'cannot be reached (no answer)',
  );
});

it('gives up on writing the history to S3', { timeout: 15_000 }, async () => {
  const { address } = await silentServer();
  const s3 = {
    endpoint: `http://${address}`,
    region: 'us-east-1',
    pathStyle: true,
    credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
  };
  hurryTimeouts();
  await expect(putFile('s3://lake/history/a.json', '{}', s3, running)).rejects.toThrow(
    'S3 did not answer',
  );
});

it('asks a Metastore nothing once the crawl is called off', { timeout: 15_000 }, async () => {
  const { address, sockets } = await silentServer();
  const catalog = catalogOf(`thrift://${address}`, [])!;
  const calledOff = AbortSignal.abort(new Error('The time is up'));
  await expect(crawl(catalog, settings, calledOff).next()).rejects.toThrow('The time is up');
  expect(sockets).toEqual([]);
});
