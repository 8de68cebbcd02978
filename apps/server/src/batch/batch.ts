import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplication } from '@nestjs/common';
import type { Service, Settings } from '@twinlake/contracts';
import { Detector } from '@twinlake/detector';
import { messagesBetween, type FactLog } from '@twinlake/messaging';
import { HttpApp } from '@twinlake/service';
import { openStore, postgresDriver, takeTurn, type Store } from '@twinlake/store';
import { adaptersOn } from '../embedded-adapters.js';
import { ServerModule } from '../server-module.js';
import { StartError } from '../start-error.js';

const POLL_MILLIS = 100;

export interface BatchOptions {
  /** PostgreSQL's URL. */
  database: string;
  migrations: string;
  settings: Settings;
  /** What is not done by then is left for the next run. */
  deadline: number;
}

/** The services of a one-shot command. They listen to nothing, and the database holds their log. */
export interface Batch {
  nest: INestApplication;
  store: Store;
  log: FactLog;
  /** Runs a service's work beside the command's. A fault in it ends the command. */
  attend(work: Promise<void>): void;
  /** Waits until the detector has dealt with everything and the backlog is 0, or until the deadline. */
  drain(backlog: () => Promise<number>): Promise<number>;
}

/** Runs the detector and these services for as long as the work takes. Commands on one database take turns. */
export async function inBatch<Result>(
  { database, migrations, settings, deadline }: BatchOptions,
  services: readonly Service[],
  work: (batch: Batch) => Promise<Result>,
): Promise<Result> {
  const endings: (() => Promise<void>)[] = [];
  try {
    endings.push(await takeTurn(database, deadline - Date.now()).catch(refuse));
    const store = await openStore(postgresDriver(database), migrations).catch(refuse);
    const adapters = await adaptersOn(store);
    endings.push(() => adapters.close());
    if (await store.detector.isClusters()) {
      refuse(new Error('it belongs to a server on Kafka. Use "twinlake send" for that server'));
    }
    const app = await HttpApp.create(
      ServerModule.register(['detector', ...services], settings, adapters, ''),
    );
    endings.push(() => app.close());
    const nest = await app.nest.init();
    const { log } = adapters;
    const detector = nest.get(Detector);

    const drain: Batch['drain'] = async (backlog) => {
      for (;;) {
        const end = await log.end();
        const isRelayed = (await store.audit.relayed()) >= (await store.audit.head());
        await detector.catchUp(ended.signal);
        const left = await backlog();
        // Whatever was done meanwhile may have asked for more.
        const isStill = isRelayed && messagesBetween(end, await log.end()) === 0;
        if ((left === 0 && isStill) || Date.now() >= deadline) return left;
        await sleep(POLL_MILLIS, undefined, { signal: ended.signal });
      }
    };
    const ended = new AbortController();
    return await new Promise<Result>((resolve, reject) => {
      const attend = (running: Promise<void>): void => void running.catch(reject);
      attend(detector.run());
      work({ nest, store, log, attend, drain }).then(resolve, reject);
    }).finally(() => {
      ended.abort();
    });
  } finally {
    for (const end of endings.reverse()) await end();
  }
}

/** The message never repeats the URL, which may hold a password. */
function refuse(cause: unknown): never {
  const { message, code } = cause as NodeJS.ErrnoException;
  throw new StartError(`the database cannot be used: ${message || (code ?? 'no answer')}`, {
    cause,
  });
}
