import { InvalidArgumentError, Option } from 'commander';
import { notBlank } from './options.js';

export const DEFAULT_PORT = 8080;

export function portOption(description: string): Option {
  return new Option('--port <port>', description).argParser((value) => {
    if (/^\d+$/.test(value) && Number(value) <= 65535) return Number(value);
    throw new InvalidArgumentError('Give a number from 0 to 65535.');
  });
}

export function hostOption(): Option {
  return new Option('--host <address>', 'address to listen on; any but loopback needs auth')
    .default('127.0.0.1')
    .argParser(notBlank);
}

export function dataOption(description: string): Option {
  return new Option('--data <folder>', description).argParser(notBlank);
}
