import { TwinlakeClient, TwinlakeError } from '@twinlake/client';
import { type Command, Option } from 'commander';
import { CommandError } from './exit.js';
import { choice } from './options.js';
import { settingsFrom, type SettingsOptions } from './settings.js';

export const LOCAL_SERVER = 'http://127.0.0.1:8080';

export interface ServerOptions extends SettingsOptions {
  to?: string;
  from?: string;
  token?: string;
  format: 'table' | 'json';
}

/** The options of a command that asks a running server. */
export function addServerOptions(command: Command, flag: '--to' | '--from'): Command {
  return command
    .addOption(
      new Option(`${flag} <url>`, "the server's address").env('TWINLAKE_URL').default(LOCAL_SERVER),
    )
    .addOption(new Option('--token <token>', 'a token for the server').env('TWINLAKE_TOKEN'))
    .addOption(
      choice('--format <format>', 'for people, or JSON', ['table', 'json']).default('table'),
    );
}

export async function withClient(
  options: ServerOptions,
  work: (client: TwinlakeClient) => Promise<void>,
): Promise<void> {
  await settingsFrom(options);
  try {
    const { to, from, token } = options;
    await work(new TwinlakeClient({ url: to ?? from ?? LOCAL_SERVER, token }));
  } catch (error) {
    throw error instanceof TwinlakeError ? new CommandError(error.message) : error;
  }
}
