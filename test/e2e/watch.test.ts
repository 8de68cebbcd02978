import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { twinlake } from '../support/cli.js';

/** The address of something that hangs up on everyone. */
async function deafAddress() {
  const server = createServer((socket) => socket.resetAndDestroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

it.each([
  ['--from http://ADDRESS', 'Could not read from http://ADDRESS: no answer'],
  ['--kafka ADDRESS', 'Could not connect to Kafka at ADDRESS'],
  ['--from ADDRESS', 'must be a URL that starts with http://'],
  ['--from http://ADDRESS --kafka ADDRESS', 'give --from or --kafka, not both'],
  ['--from http://ADDRESS --group g', '--group needs --kafka'],
  ['--kafka ADDRESS --group=', 'The group has an empty name'],
  ['--kafka ADDRESS --group twinlake-notifier', "belongs to Twinlake's services"],
])('ends `watch %s` with one clear line', async (line, cause) => {
  const address = await deafAddress();
  const args = line.replaceAll('ADDRESS', address).split(' ');
  const { status, stdout, stderr } = await twinlake(['watch', ...args]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^twinlake: .*\n$/);
  expect(stderr).toContain(cause.replace('ADDRESS', address));
});
