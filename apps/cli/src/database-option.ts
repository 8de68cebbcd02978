import { Option } from 'commander';
import { CommandError } from './exit.js';

export function databaseOption(description: string): Option {
  return new Option('--database <url>', description).env('TWINLAKE_DATABASE');
}

/** An option's own parser would repeat the URL, which may hold a password. */
export function requirePostgresUrl(url: string): void {
  if (/^postgres(ql)?:\/\//i.test(url)) return;
  throw new CommandError('--database must be a URL such as postgres://user@host:5432/name');
}
