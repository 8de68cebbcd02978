import { once } from 'node:events';
import { open, rename, rm, stat } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { counted } from '@twinlake/insight';
import { CommandError, messageOf } from './exit.js';

type Write = (text: string) => Promise<void>;

/** Packs what `produce` writes. A file takes its name only once it is whole, and is its owner's alone. */
export async function writeBackupFile<Result>(
  path: string,
  produce: (write: Write) => Promise<Result>,
): Promise<Result> {
  if (path === '-') return pack(process.stdout, path, produce);
  if ((await stat(path).catch(() => null))?.isFile() === false)
    throw new CommandError(`${path} is not a file`);
  const draft = `${path}.${process.pid}.part`;
  const file = await open(draft, 'w', 0o600).catch(refuse(path));
  try {
    const result = await pack(file.createWriteStream({ flush: true }), path, produce);
    await rename(draft, path).catch(refuse(path));
    return result;
  } finally {
    await rm(draft, { force: true });
  }
}

async function pack<Result>(
  output: NodeJS.WritableStream,
  path: string,
  produce: (write: Write) => Promise<Result>,
): Promise<Result> {
  const gzip = createGzip();
  const written = pipeline(gzip, output).catch(refuse(path));
  written.catch(() => undefined);
  try {
    const result = await produce(async (text) => {
      if (gzip.destroyed) await written;
      if (!gzip.write(text)) await once(gzip, 'drain').catch(refuse(path));
    });
    gzip.end();
    await written;
    return result;
  } finally {
    gzip.destroy();
  }
}

/** The file is opened at once, and read only as its lines are asked for. */
export async function readBackupFile(path: string): Promise<AsyncIterable<string>> {
  const input =
    path === '-' ? process.stdin : (await open(path).catch(refuse(path))).createReadStream();
  return (async function* lines(): AsyncIterable<string> {
    const gunzip = createGunzip();
    pipeline(input, gunzip).catch(() => undefined);
    try {
      yield* createInterface({ input: gunzip });
    } catch (fault) {
      throw new CommandError(
        `${path} is not a whole file from "twinlake export": ${messageOf(fault)}`,
        ['Nothing was imported.'],
      );
    } finally {
      gunzip.destroy();
    }
  })();
}

export function contentsOf(counts: Record<string, number>): string {
  const { retained_facts: facts = 0, findings = 0, audit_entries: entries = 0 } = counts;
  return `${counted(facts, 'fact')}, ${counted(findings, 'open or closed finding')} and ${counted(entries, 'line')} of the audit log`;
}

function refuse(path: string): (fault: unknown) => never {
  return (fault) => {
    throw new CommandError(`${path} cannot be used: ${messageOf(fault)}`);
  };
}
