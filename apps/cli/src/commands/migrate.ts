import { counted } from '@twinlake/insight';
import type { Command } from 'commander';
import { keepingOf, withKeepingOptions, type KeepingOptions } from '../keeping.js';
import { addCommand, examples } from '../options.js';
import { settingsFrom } from '../settings.js';
import { withServer } from '../server-code.js';
import { print } from '../terminal/output.js';

export function addMigrate(program: Command): void {
  withKeepingOptions(
    addCommand(program, 'migrate', 'Check the configuration, and bring the database up to date'),
  )
    .addHelpText(
      'after',
      examples('migrate --database postgres://twinlake@db/twinlake --config twinlake.yaml'),
    )
    .action(migrate);
}

async function migrate(options: KeepingOptions, command: Command): Promise<void> {
  // An upgrade whose services could not start must leave the database to the old ones.
  await settingsFrom(options);
  const applied = await withServer((server) => server.migrateOnce(keepingOf(command)));
  await print([`The database is up to date, after ${counted(applied, 'migration')}.`]);
}
