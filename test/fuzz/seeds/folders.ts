import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Files } from '../case.js';
import { sharedData } from '../../support/shared-data.js';

export function filesUnder(folder: string): Files {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name))]));
}

/** Each folder of the sample data's `kind`, such as a table. */
export function sampleFolders(kind: string): Files[] {
  const names = readdirSync(sharedData(kind)).sort();
  return names.map((name) => filesUnder(sharedData(`${kind}/${name}`)));
}

/** The sample events whose files' names match, three to a seed. */
export function sampleEvents(kind: string, named: RegExp): Files[] {
  return Object.entries(filesUnder(sharedData(kind))).flatMap(([name, bytes]) => {
    const lines = named.test(name) ? bytes.toString().trim().split('\n') : [];
    return Array.from({ length: Math.ceil(lines.length / 3) }, (_, at) => ({
      events: Buffer.from(lines.slice(3 * at, 3 * at + 3).join('\n')),
    }));
  });
}
