import type { Command } from 'commander';
import { contentsOf, writeBackupFile } from '../backup-file.js';
import { CommandError } from '../exit.js';
import { keepingOf, withKeepingOptions } from '../keeping.js';
import { addCommand, examples, notBlank } from '../options.js';
import { withServer } from '../server-code.js';
import { warn } from '../terminal/output.js';

export function addExport(program: Command): void {
  withKeepingOptions(addCommand(program, 'export', "Write all of a server's state to a file"))
    .argument('<file>', 'a gzip file, or - for standard output', notBlank)
    .addHelpText(
      'after',
      examples(
        'export backup.gz --data .twinlake',
        'export backup.gz --database postgres://twinlake@db/twinlake',
      ),
    )
    .action(exportTo);
}

async function exportTo(file: string, _options: unknown, command: Command): Promise<void> {
  if (file === '-' && process.stdout.isTTY)
    throw new CommandError('a backup is gzip: send it to a file or a pipe');
  const keeping = keepingOf(command);
  const counts = await withServer((server) =>
    writeBackupFile(file, (write) => server.exportState(keeping, write)),
  );
  warn(`Exported ${contentsOf(counts)}.`);
}
