import { fileURLToPath } from 'node:url';
import type * as Server from '@twinlake/server';
import type { Command } from 'commander';
import { databaseOption, requirePostgresUrl } from './database-option.js';
import { CommandError } from './exit.js';
import { dataOption } from './hosting.js';
import type { SettingsOptions } from './options.js';

export interface KeepingOptions extends SettingsOptions {
  data?: string;
  database?: string;
}

export function withKeepingOptions(command: Command): Command {
  return command
    .addOption(databaseOption('PostgreSQL, which keeps the state'))
    .addOption(dataOption("or the embedded server's folder (default: .twinlake)"));
}

/** `--data` outranks the variable, so that one shell can move state from a folder to PostgreSQL. */
export function keepingOf(command: Command): Server.Keeping {
  const { data, database } = command.opts<KeepingOptions>();
  // The build puts the folder beside every chunk of the bundle.
  const migrations = fileURLToPath(new URL('migrations', import.meta.url));
  if (data !== undefined && command.getOptionValueSource('database') === 'cli') {
    throw new CommandError('give --data or --database, and not both');
  }
  if (data !== undefined || database === undefined)
    return { data: data ?? '.twinlake', migrations };
  requirePostgresUrl(database);
  return { database, migrations };
}

/** Loads the server's code, and makes its refusals the command's. */
export async function withServer<Result>(
  run: (server: typeof Server) => Promise<Result>,
): Promise<Result> {
  const server = await import('@twinlake/server');
  return run(server).catch((fault: unknown) => {
    throw fault instanceof server.StartError ? new CommandError(fault.message) : fault;
  });
}
