import { PRESETS } from '@twinlake/contracts';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';

/** Adds a command, with the options that every command takes. */
export function addCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(new Option('--config <file>', 'YAML configuration file').env('TWINLAKE_CONFIG'))
    .addOption(choice('--preset <name>', "outranks the file's preset", PRESETS));
}

export function inputsArgument(name = '<input...>'): Argument {
  return new Argument(
    name,
    'a file of OpenLineage events (JSON Lines or JSON, .gz too), a dbt target folder, a folder or s3:// URL of tables, a catalog (thrift://, iceberg+https://, trino:// or catalog:NAME), or - for standard input',
  );
}

export function verifyOption(): Option {
  return new Option('--verify', 'read the tables, to prove or refute each pair from its rows');
}

export function reviewOption(): Option {
  return new Option('--review', 'ask the configured language model about suspected findings');
}

export function limitOption(): Option {
  const description = 'keepers to show in the report: a number, or all';
  return new Option('--limit <keepers>', description).argParser(parseLimit).default(20);
}

function parseLimit(value: string): number {
  if (value.toLowerCase() === 'all') return Infinity;
  if (/^\d+$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number, or all.');
}

/** An option whose value is one of the words, in any letter case. */
export function choice(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser(oneOf(words));
}

export function oneOf(words: readonly string[]): (value: string) => string {
  return (value) => {
    const word = value.toLowerCase();
    if (words.includes(word)) return word;
    throw new InvalidArgumentError(`Choose one of ${words.join(', ')}.`);
  };
}

/** An unset shell variable gives an empty value, which would mean every address, or this folder. */
export function notBlank(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It cannot be empty.');
  return value;
}

export function examples(...commandLines: string[]): string {
  return ['', 'Examples:', ...commandLines.map((line) => `  twinlake ${line}`)].join('\n');
}
