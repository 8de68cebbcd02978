import { once } from 'node:events';
import { TableEventFeed, TableFactLog } from '@twinlake/messaging';
import { logFault } from '@twinlake/service';
import { openPglite, openStore, StoreError, type Store } from '@twinlake/store';
import type { Adapters } from './adapters.js';
import { NoDeadLetters } from './no-dead-letters.js';
import { StartError } from './start-error.js';

/** State and messages in one PGlite database, for services that share a process. */
export async function openEmbeddedAdapters(data: string, migrations: string): Promise<Adapters> {
  const { store, crashed } = await openEmbeddedStore(data, migrations);
  try {
    return { ...(await adaptersOn(store)), watch: (signal) => rejectOnCrash(crashed, signal) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

export async function adaptersOn(store: Store): Promise<Adapters> {
  const log = await TableFactLog.open(store.facts);
  return {
    log,
    state: { store, feed: new TableEventFeed(store.events) },
    kafka: null,
    deadLetters: new NoDeadLetters('embedded'),
    obstacles: () => [],
    connect: () => Promise.resolve(),
    watch: () => Promise.resolve(),
    async close() {
      await log.drained();
      await store.close();
    },
  };
}

/** Only a new process can open the database again, so this one must not go on answering probes. */
async function rejectOnCrash(crashed: AbortSignal, signal: AbortSignal): Promise<void> {
  if (!crashed.aborted) await once(crashed, 'abort', { signal }).catch(() => undefined);
  crashed.throwIfAborted();
}

async function openEmbeddedStore(
  data: string,
  migrations: string,
): Promise<{ store: Store; crashed: AbortSignal }> {
  try {
    const driver = await openPglite(data, (fault) => {
      logFault('The upkeep of the database failed', fault);
    });
    return { store: await openStore(driver, migrations), crashed: driver.crashed };
  } catch (cause) {
    throw cause instanceof StoreError ? new StartError(cause.message, { cause }) : cause;
  }
}
