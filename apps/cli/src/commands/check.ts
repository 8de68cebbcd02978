import { CONFIDENCES, meets, type Confidence } from '@twinlake/contracts';
import { counted } from '@twinlake/insight';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { CommandError, EXIT } from '../exit.js';
import { addCommand, choice, examples, inputsArgument } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import type { Assessment } from '../proposal/assess.js';
import type { SchemaSwap } from '../proposal/relocation.js';
import { pullRequestComment } from '../report/pull-request.js';
import { print, printJson, warn } from '../terminal/output.js';

const FORMATS = ['markdown', 'json'] as const;

interface CheckOptions extends SettingsOptions {
  against: string[];
  token?: string;
  schema?: SchemaSwap[];
  format: (typeof FORMATS)[number];
  failOn?: Confidence;
  strict?: boolean;
}

export function addCheck(program: Command): void {
  addCommand(program, 'check', 'Report the duplicates that a dbt build or a new schema would add')
    .usage('<input...> --against <base...> [options]')
    .addArgument(inputsArgument())
    .requiredOption('--against <base...>', "the lake as it is: inputs, or a server's address")
    .addOption(
      new Option('--token <token>', "a viewer's token for the server").env('TWINLAKE_TOKEN'),
    )
    .option(
      '--schema <built=production>',
      'read names that start with the one as starting with the other. May be repeated',
      addSwap,
    )
    .addOption(choice('--format <format>', 'json holds every finding', FORMATS).default('markdown'))
    .addOption(
      choice(
        '--fail-on <confidence>',
        'exit 1 on a new finding of this confidence or higher',
        CONFIDENCES,
      ),
    )
    .option('--strict', 'exit 1 if anything could not be checked')
    .addHelpText(
      'after',
      examples(
        'check target/ --against prod-target/ --fail-on likely > comment.md',
        'check target/ --against https://twinlake.example.com --schema ci.pr_42=lake.marts',
        'check proposed.json --against events.jsonl.gz --format json',
      ),
    )
    .action(check);
}

function addSwap(value: string, swaps: SchemaSwap[] = []): SchemaSwap[] {
  const [from, to, extra] = value.split('=').map((side) => side.trim().replace(/[./]$/, ''));
  if (from && to && extra === undefined) return [...swaps, { from, to }];
  throw new InvalidArgumentError('Give two prefixes, such as analytics.pr_42=analytics.marts.');
}

async function check(inputs: string[], options: CheckOptions): Promise<void> {
  const settings = await settingsFrom(options);
  const { readSides } = await import('../proposal/read-sides.js');
  const { assess } = await import('../proposal/assess.js');
  const sources = { proposal: inputs, base: options.against, token: options.token };
  const assessment = assess(await readSides(sources, settings), options.schema ?? [], settings);

  if (options.format === 'json') await printJson(assessment);
  else await print(pullRequestComment(assessment));
  conclude(assessment, options);
}

function conclude({ findings, unchecked, isBlind }: Assessment, options: CheckOptions): void {
  const { failOn, strict } = options;
  const gaps = `The check is incomplete: see the ${counted(unchecked.length, 'cause')} in its output.`;
  if (unchecked.length > 0) warn(gaps);
  const count = findings.filter((finding) => failOn && meets(finding, failOn)).length;
  if (count > 0) {
    const message = `${counted(count, 'new finding')} met --fail-on ${failOn ?? ''}`;
    throw new CommandError(message, [], EXIT.findings);
  }
  if (isBlind && failOn) {
    throw new CommandError('--fail-on cannot be judged: the proposal gives no columns and no SQL');
  }
  if (strict && unchecked.length > 0) throw new CommandError('--strict was met', [], EXIT.findings);
}
