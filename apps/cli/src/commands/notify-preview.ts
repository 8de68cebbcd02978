import type { Command } from 'commander';
import { loadLake } from '../load-lake.js';
import { addCommand, choice, examples, inputsArgument, verifyOption } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { previewSections } from '../report/preview-section.js';
import { print, printJson } from '../terminal/output.js';

const FORMATS = ['table', 'json'] as const;

interface PreviewOptions extends SettingsOptions {
  format: (typeof FORMATS)[number];
  verify?: boolean;
}

export function addNotifyPreview(program: Command): void {
  addCommand(program, 'notify-preview', 'Show who would be told what, and send nothing')
    .addArgument(inputsArgument())
    .addOption(verifyOption())
    .addOption(choice('--format <format>', 'for people or for scripts', FORMATS).default('table'))
    .addHelpText(
      'after',
      examples(
        'notify-preview events.jsonl --config twinlake.yaml',
        'notify-preview events.jsonl s3://lake/silver --verify --config twinlake.yaml --format json',
      ),
    )
    .action(notifyPreview);
}

async function notifyPreview(inputs: string[], options: PreviewOptions): Promise<void> {
  const settings = await settingsFrom(options);
  const { engine, rejected } = await loadLake(inputs, settings, options);
  const { preview } = await import('@twinlake/routing');
  const result = preview(engine.findings(), settings);
  if (options.format === 'json') await printJson({ ...result, rejected });
  else await print(previewSections(result, settings.notify.minConfidence));
}
