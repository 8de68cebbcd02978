import { TableEventFeed, TableFactLog } from '@twinlake/messaging';
import { logFault } from '@twinlake/service';
import { openPglite, openStore, StoreError, type Store } from '@twinlake/store';
import type { Adapters } from './adapters.js';
import { NoDeadLetters } from './no-dead-letters.js';
import { StartError } from './start-error.js';

/** State and messages in one PGlite database, for services that share a process. */
export async function openEmbeddedAdapters(data: string, migrations: string): Promise<Adapters> {
  const store = await openEmbeddedStore(data, migrations);
  try {
    return await adaptersOn(store);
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

async function openEmbeddedStore(data: string, migrations: string): Promise<Store> {
  try {
    const driver = await openPglite(data, (fault) => {
      logFault('The upkeep of the database failed', fault);
    });
    return await openStore(driver, migrations);
  } catch (cause) {
    throw cause instanceof StoreError ? new StartError(cause.message, { cause }) : cause;
  }
}
