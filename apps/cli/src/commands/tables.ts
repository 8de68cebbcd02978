import type { Command } from 'commander';
import { loadLake } from '../load-lake.js';
import { addCommand, examples, inputsArgument } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { printJsonLines } from '../terminal/json-lines.js';

export function addTables(program: Command): void {
  addCommand(program, 'tables', 'Print every known dataset as JSON Lines')
    .addArgument(inputsArgument())
    .addHelpText(
      'after',
      examples(
        'tables events.jsonl',
        "tables events.jsonl | jq -r 'select(.columns == []) | .name'",
      ),
    )
    .action(tables);
}

async function tables(inputs: string[], options: SettingsOptions): Promise<void> {
  const { engine } = await loadLake(inputs, await settingsFrom(options));
  await printJsonLines(engine.tables(), 'datasets');
}
