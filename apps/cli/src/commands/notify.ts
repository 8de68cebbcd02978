import { counted } from '@twinlake/insight';
import type { Command } from 'commander';
import { CommandError, EXIT } from '../exit.js';
import { runOneShot, withOneShotOptions, type OneShotOptions } from '../one-shot.js';
import { addCommand, examples } from '../options.js';
import { settingsFrom } from '../settings.js';
import { print } from '../terminal/output.js';

export function addNotify(program: Command): void {
  const description = 'Send the digests and webhooks that are due and append to the history, once';
  withOneShotOptions(addCommand(program, 'notify', description), 600)
    .addHelpText(
      'after',
      examples('notify --database postgres://twinlake@db/twinlake --config twinlake.yaml'),
    )
    .action(notify);
}

async function notify(options: OneShotOptions): Promise<void> {
  const settings = await settingsFrom(options);
  const { sent, delivered, recorded, undelivered } = await runOneShot(
    options,
    settings,
    (server, batch) => server.notifyOnce(batch),
  );
  const done = [`${counted(sent, 'message')} sent.`];
  if (settings.notify.webhooks.length > 0) done.push(`${counted(delivered, 'webhook')} delivered.`);
  if (settings.history) done.push(`${counted(recorded, 'row')} appended to the history.`);
  await print([done.join(' ')]);
  if (undelivered === 0) return;
  const left = `${counted(undelivered, 'message')} could not be delivered in time`;
  throw new CommandError(left, ['The next run tries again.'], EXIT.fault);
}
