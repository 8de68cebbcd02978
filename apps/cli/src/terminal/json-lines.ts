import { formatCount } from '@twinlake/insight';
import { writePieces } from './output.js';
import { printableJson } from './printable.js';
import { Progress } from './progress.js';

const LINES_PER_UPDATE = 4096;

/** Streams one JSON value a line to standard output. `noun` names the values in the progress. */
export async function printJsonLines(values: Iterable<unknown>, noun: string): Promise<void> {
  // The lines may be on their way to the same terminal, where a redrawn line would garble them.
  const progress = process.stdout.isTTY
    ? null
    : new Progress({ write: (line) => process.stderr.write(line) });

  function* lines(): Iterable<string> {
    let written = 0;
    for (const value of values) {
      yield `${printableJson(value)}\n`;
      if (++written % LINES_PER_UPDATE > 0) continue;
      progress?.update(`Wrote ${formatCount(written)} ${noun}`);
    }
  }

  await writePieces(process.stdout, lines());
}
