import { counted, formatCount } from '@twinlake/insight';
import { HttpEmitter } from '@twinlake/openlineage';
import { type Command, Option } from 'commander';
import { CommandError, messageOf } from '../exit.js';
import { Intake } from '../intake.js';
import { addCommand, examples, inputsArgument } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { print } from '../terminal/output.js';
import { Progress } from '../terminal/progress.js';

interface SendOptions extends SettingsOptions {
  to: string;
  token?: string;
}

export function addSend(program: Command): void {
  addCommand(program, 'send', 'Backfill a running server with events')
    .addArgument(inputsArgument())
    .requiredOption('--to <url>', "the server's address")
    .addOption(
      new Option('--token <token>', 'a token with the ingest or admin role').env('TWINLAKE_TOKEN'),
    )
    .addHelpText(
      'after',
      examples(
        'send events.jsonl.gz --to http://127.0.0.1:8080',
        'send target/ --to https://twinlake.example.com --config twinlake.yaml',
      ),
    )
    .action(send);
}

async function send(inputs: string[], options: SendOptions): Promise<void> {
  const emitter = emitterFor(options);
  const intake = new Intake(await settingsFrom(options), new Progress(process.stderr));

  await intake.read(inputs, async (events) => {
    try {
      return (await emitter.send(events)).refused;
    } catch (error) {
      const sent = `At least ${counted(intake.accepted, 'event')} arrived. Sending them again is safe.`;
      throw new CommandError(messageOf(error), intake.accepted > 0 ? [sent] : []);
    }
  });

  const refused = formatCount(intake.rejected.length);
  await print([`${counted(intake.accepted, 'event')} accepted, ${refused} refused.`]);
}

/** The emitter's checks never quote the address or the token, as an option parser's would. */
function emitterFor({ to, token }: SendOptions): HttpEmitter {
  try {
    return new HttpEmitter({ url: to, token });
  } catch (error) {
    throw new CommandError(messageOf(error));
  }
}
