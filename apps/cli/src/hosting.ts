import type { Service, Settings } from '@twinlake/contracts';
import { CommandError, EXIT, messageOf } from './exit.js';
import { CONSOLE_FOLDER, MIGRATIONS, withServer } from './server-code.js';

export interface Hosting {
  host: string;
  port: number;
  data: string;
  cluster?: { brokers: readonly string[]; database: string | null; services: readonly Service[] };
  settings: Settings;
}

export interface RunningServer {
  url: string;
  caughtUp(): Promise<void>;
}

/** SIGHUP is a closed terminal, after which a demo should still remove its folder. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs the server until a signal or a fault stops it, and closes it on every path. */
export async function hostServer(
  hosting: Hosting,
  onReady: (server: RunningServer) => Promise<void>,
): Promise<void> {
  // Listening before the start means that an early Ctrl-C never leaves a half-made database.
  const signalled = stopSignal();
  const { StartError } = await import('@twinlake/server');
  const folders = { migrations: MIGRATIONS, consoleFolder: CONSOLE_FOLDER };
  const server = await withServer(({ startServer }) => startServer({ ...hosting, ...folders }));
  const stopped = server.stopped.catch((error: unknown) => {
    if (error instanceof StartError) throw new CommandError(error.message);
    throw new CommandError(`the server stopped: ${messageOf(error)}`, [], EXIT.fault);
  });
  try {
    await Promise.race([signalled, stopped, onReady(server).then(() => stopped)]);
  } finally {
    await server.close();
  }
}

/** Stays subscribed: under `npm run`, one Ctrl-C arrives from the terminal and again from npm. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        resolve();
      });
    }
  });
}
