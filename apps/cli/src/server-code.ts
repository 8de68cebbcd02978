import { fileURLToPath } from 'node:url';
import type * as Server from '@twinlake/server';
import { CommandError } from './exit.js';

// The build puts both folders beside every chunk of the bundle.
export const MIGRATIONS = fileURLToPath(new URL('migrations', import.meta.url));
export const CONSOLE_FOLDER = fileURLToPath(new URL('console', import.meta.url));

/** Loads the server's code, and makes its refusals the command's. */
export async function withServer<Result>(
  run: (server: typeof Server) => Promise<Result>,
): Promise<Result> {
  const server = await import('@twinlake/server');
  return run(server).catch((fault: unknown) => {
    throw fault instanceof server.StartError ? new CommandError(fault.message) : fault;
  });
}
