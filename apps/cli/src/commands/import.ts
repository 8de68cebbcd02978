import type { Command } from 'commander';
import { contentsOf, readBackupFile } from '../backup-file.js';
import { keepingOf, withKeepingOptions } from '../keeping.js';
import { addCommand, examples, notBlank } from '../options.js';
import { withServer } from '../server-code.js';
import { print } from '../terminal/output.js';

export function addImport(program: Command): void {
  withKeepingOptions(addCommand(program, 'import', 'Load an export into an empty database'))
    .argument('<file>', 'a file from export, or - for standard input', notBlank)
    .option(
      '--new-source',
      'give later events another source, if the exported server went on after the export',
    )
    .addHelpText(
      'after',
      examples(
        'import backup.gz --database postgres://twinlake@db/twinlake',
        'import backup.gz --data restored --new-source',
      ),
    )
    .action(importFrom);
}

async function importFrom(
  file: string,
  { newSource = false }: { newSource?: boolean },
  command: Command,
): Promise<void> {
  const keeping = keepingOf(command);
  const lines = await readBackupFile(file);
  const counts = await withServer((server) => server.importState(keeping, lines, newSource));
  await print([`Imported ${contentsOf(counts)}.`]);
}
