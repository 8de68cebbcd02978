import { type Stage, STAGES } from '@twinlake/contracts';
import type { Command } from 'commander';
import { loadLake } from '../load-lake.js';
import { addCommand, choice, examples, inputsArgument } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { printJsonLines } from '../terminal/json-lines.js';

interface PairsOptions extends SettingsOptions {
  stage: Stage;
}

export function addPairs(program: Command): void {
  addCommand(program, 'pairs', 'Print the pairs left after a stage as JSON Lines')
    .addArgument(inputsArgument())
    .addOption(choice('--stage <stage>', 'the last stage to apply', STAGES).makeOptionMandatory())
    .addHelpText(
      'after',
      examples(
        'pairs events.jsonl --stage ltp',
        'pairs events.jsonl --stage sgb --preset ifood | wc -l',
      ),
    )
    .action(pairs);
}

async function pairs(inputs: string[], options: PairsOptions): Promise<void> {
  const { engine } = await loadLake(inputs, await settingsFrom(options));
  await printJsonLines(engine.pairs(options.stage), 'pairs');
}
