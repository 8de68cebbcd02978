import { once } from 'node:events';
import type { Service, Settings } from '@twinlake/contracts';
import { Detector } from '@twinlake/detector';
import { historyChore } from '@twinlake/notifier';
import {
  Chores,
  DetectorProgress,
  followEvents,
  HttpApp,
  logFault,
  nameLog,
  Readiness,
} from '@twinlake/service';
import { crawlChores, RemovalService, Verifier } from '@twinlake/verifier';
import { Registry } from 'prom-client';
import type { Adapters } from './adapters.js';
import { listen, type Address } from './listen.js';
import { measureProcess } from './process-metrics.js';
import { ServerModule } from './server-module.js';
import { StartError } from './start-error.js';

export interface Site extends Address {
  /** The folder that holds the built console. */
  consoleFolder: string;
}

export interface RunningServer {
  url: string;
  /** In the embedded server, resolves once the findings reflect every event acknowledged by now. */
  caughtUp(): Promise<void>;
  /** Settles once everything is closed. It rejects if a fault stopped the server. */
  stopped: Promise<void>;
  /** Finishes the requests and batches in progress, ends the event streams and disconnects. */
  close(): Promise<void>;
}

/** Runs the services on the adapters, which it closes when it stops or cannot start. */
export async function runServices(
  site: Site,
  services: readonly Service[],
  settings: Settings,
  adapters: Adapters,
): Promise<RunningServer> {
  nameLog(services);
  const stopFollowing = await followEvents(settings, services);
  const stopping = new AbortController();
  let app: HttpApp | undefined;
  const shutDown = async (): Promise<void> => {
    stopping.abort();
    try {
      await app?.close();
    } finally {
      await Promise.all([adapters.close(), stopFollowing()]);
    }
  };
  try {
    app = await HttpApp.create(
      ServerModule.register(services, settings, adapters, site.consoleFolder),
    );
    for (const strategy of adapters.kafka?.consumers ?? []) {
      app.nest.connectMicroservice({ strategy });
    }
    const readiness = app.nest.get(Readiness);
    readiness.add(() => adapters.obstacles().filter(Boolean).join('. ') || null);
    measureProcess(app.nest.get(Registry), readiness, services, adapters);
    const url = await listen(app.nest, site);
    const progress = app.nest.get(DetectorProgress);
    return supervise(
      url,
      work(app, services, settings, adapters, stopping.signal),
      progress,
      shutDown,
    );
  } catch (error) {
    await shutDown();
    throw error;
  }
}

/** Probes answer by now, so Kafka and PostgreSQL may take their time. Resolves at shutdown. */
async function work(
  { nest }: HttpApp,
  services: readonly Service[],
  settings: Settings,
  adapters: Adapters,
  signal: AbortSignal,
): Promise<void> {
  const consume = async (): Promise<void> => {
    await adapters.connect(signal);
    if (signal.aborted) return;
    const detecting = services.includes('detector') ? nest.get(Detector).run() : null;
    const verifying = services.includes('verifier') ? nest.get(Verifier).run() : null;
    const removing = services.includes('verifier') ? nest.get(RemovalService).run() : null;
    const { log, state } = adapters;
    const chores =
      state &&
      nest
        .get(Chores)
        .run([
          ...(services.includes('verifier') ? crawlChores(settings, log) : []),
          ...(services.includes('notifier') ? [historyChore(settings, state.store)] : []),
        ]);
    await Promise.all([detecting, verifying, removing, chores, nest.startAllMicroservices()]);
  };
  await Promise.all([once(signal, 'abort'), adapters.watch(signal), consume()]);
}

/** The server lives as long as its work: without a detector it would serve stale findings. */
function supervise(
  url: string,
  working: Promise<void>,
  progress: DetectorProgress,
  shutDown: () => Promise<void>,
): RunningServer {
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown());
  const ended = new AbortController();
  const stopped = working.then(close, async (fault: unknown) => {
    if (!(fault instanceof StartError))
      logFault('A service failed, so the server is stopping', fault);
    await Promise.allSettled([close()]);
    throw fault;
  });
  void Promise.allSettled([stopped]).then(() => {
    ended.abort();
  });
  return {
    url,
    stopped,
    close,
    async caughtUp() {
      await progress.catchUp(ended.signal);
      if (ended.signal.aborted) await stopped;
    },
  };
}
