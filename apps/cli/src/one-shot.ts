import type { Settings } from '@twinlake/contracts';
import type * as Server from '@twinlake/server';
import { Option, type Command } from 'commander';
import { formatSeconds, parseSeconds } from './amounts.js';
import { databaseOption, requirePostgresUrl } from './database-option.js';
import type { SettingsOptions } from './settings.js';
import { MIGRATIONS, withServer } from './server-code.js';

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
  const deadline = Date.now() + timeout * 1000;
  const options = { database, migrations: MIGRATIONS, settings, deadline };
  return withServer((server) => run(server, options));
}
