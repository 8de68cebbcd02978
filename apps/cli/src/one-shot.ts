import { fileURLToPath } from 'node:url';
import type { Settings } from '@twinlake/contracts';
import type * as Server from '@twinlake/server';
import { Option, type Command } from 'commander';
import { formatSeconds, parseSeconds } from './amounts.js';
import { databaseOption, requirePostgresUrl } from './database-option.js';
import { CommandError } from './exit.js';
import type { SettingsOptions } from './options.js';

export interface OneShotOptions extends SettingsOptions {
  database: string;
  /** In seconds. */
  timeout: number;
}

export function withOneShotOptions(command: Command, timeoutSeconds: number): Command {
  return command
    .addOption(databaseOption('PostgreSQL, which keeps the state').makeOptionMandatory())
    .addOption(
      new Option('--timeout <duration>', 'when to leave the rest for the next run')
        .argParser(parseSeconds)
        .default(timeoutSeconds, formatSeconds(timeoutSeconds)),
    );
}

/** Runs services on PostgreSQL alone, until their work is done. */
export async function runOneShot<Result>(
  { database, timeout }: OneShotOptions,
  settings: Settings,
  run: (server: typeof Server, options: Server.BatchOptions) => Promise<Result>,
): Promise<Result> {
  requirePostgresUrl(database);
  const server = await import('@twinlake/server');
  // The build puts the folder beside every chunk of the bundle.
  const migrations = fileURLToPath(new URL('migrations', import.meta.url));
  const deadline = Date.now() + timeout * 1000;
  return run(server, { database, migrations, settings, deadline }).catch((fault: unknown) => {
    throw fault instanceof server.StartError ? new CommandError(fault.message) : fault;
  });
}
