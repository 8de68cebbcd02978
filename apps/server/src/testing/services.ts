import { fileURLToPath } from 'node:url';
import { SERVICES, WITHOUT_CONFIGURATION, type Settings } from '@twinlake/contracts';
import type { Store } from '@twinlake/store';
import { onTestFinished, vi } from 'vitest';
import { adaptersOn } from '../embedded-adapters.js';
import { runServices } from '../run-services.js';
import { Client } from './client.js';

export const CONSOLE = fileURLToPath(new URL('../../../../dist/console', import.meta.url));
export const SETTINGS = WITHOUT_CONFIGURATION;

/** Runs every service in the test's own process, on a store that outlives them. */
export async function startServices(store: Store, settings: Partial<Settings> = {}, port = 0) {
  const adapters = await adaptersOn({ ...store, close: async () => {} });
  const { log } = adapters;
  const address = { host: '127.0.0.1', port, consoleFolder: CONSOLE };
  const server = await runServices(address, SERVICES, { ...SETTINGS, ...settings }, adapters);
  onTestFinished(() => server.close());
  return { server, log, client: new Client(server.url) };
}

/** Holds back a method's calls until the returned function is called. */
export function hold(owner: object, method: string) {
  const original = owner[method].bind(owner);
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  vi.spyOn(owner, method).mockImplementation((...args) => released.then(() => original(...args)));
  return release;
}
