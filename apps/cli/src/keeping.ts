import type { Keeping } from '@twinlake/server';
import type { Command } from 'commander';
import { databaseOption, requirePostgresUrl } from './database-option.js';
import { CommandError } from './exit.js';
import { dataOption } from './hosting-options.js';
import type { SettingsOptions } from './settings.js';
import { MIGRATIONS } from './server-code.js';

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
export function keepingOf(command: Command): Keeping {
  const { data, database } = command.opts<KeepingOptions>();
  if (data !== undefined && command.getOptionValueSource('database') === 'cli') {
    throw new CommandError('give --data or --database, and not both');
  }
  if (data !== undefined || database === undefined)
    return { data: data ?? '.twinlake', migrations: MIGRATIONS };
  requirePostgresUrl(database);
  return { database, migrations: MIGRATIONS };
}
