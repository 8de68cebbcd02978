import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { S3Settings } from '@twinlake/contracts';
import { findTarget, readTarget } from '@twinlake/dbt';
import { EventSplitter } from './event-splitter.js';
import type { InputItem } from './input-item.js';
import { unpack } from './unpack.js';

export interface InputOptions {
  /** Table properties that forbid a removal, and so become tags. */
  protectedTags?: readonly string[];
  dbtNamespace: string | null;
  s3: S3Settings;
  /** Where a table's metadata may lead, besides local disk and the input's own bucket. */
  locations?: readonly string[];
  stdin: NodeJS.ReadableStream;
}

const CHUNK_BYTES = 256 * 1024;
const DBT_BATCH = 500;

/** A URL, or a file that is a table by itself. */
const TABLES = /^[a-z][a-z\d+.-]*:\/|\.parquet$/i;

const FILE_FAULTS = new Map([
  ['ENOENT', 'no such file or folder'],
  ['ENOTDIR', 'no such file or folder'],
  ['EACCES', 'permission to read it is denied'],
]);

/**
 * Streams the events of a file, of `-`, of a dbt target folder, or of a folder or URL of tables, a batch at a time.
 * It never throws: a fault in the source as a whole is a last item, with no line.
 */
export async function* readInput(
  source: string,
  options: InputOptions,
): AsyncGenerator<InputItem[]> {
  try {
    if (source === '-') {
      yield* readStream(options.stdin);
      return;
    }
    const target = findTarget(source);
    if (target !== null) {
      yield* readDbt(target, options.dbtNamespace);
    } else if (TABLES.test(source) || (await stat(source)).isDirectory()) {
      const { readTables } = await import('./read-tables.js');
      yield* readTables(source, options.s3, options.locations ?? [], options.protectedTags ?? []);
    } else {
      yield* readStream(createReadStream(source, { highWaterMark: CHUNK_BYTES }));
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    yield [{ line: null, reason: FILE_FAULTS.get(code ?? '') ?? message }];
  }
}

async function* readStream(stream: AsyncIterable<Buffer | string>): AsyncGenerator<InputItem[]> {
  const splitter = new EventSplitter();
  try {
    for await (const chunk of unpack(stream)) yield* unlessEmpty(splitter.push(chunk));
  } catch (error) {
    yield* unlessEmpty(splitter.end());
    throw error;
  }
  yield* unlessEmpty(splitter.end());
}

function unlessEmpty(items: InputItem[]): InputItem[][] {
  return items.length > 0 ? [items] : [];
}

async function* readDbt(folder: string, namespace: string | null): AsyncGenerator<InputItem[]> {
  const { events, problems } = await readTarget(folder, namespace);
  for (let at = 0; at < events.length; at += DBT_BATCH) {
    yield events.slice(at, at + DBT_BATCH).map((event) => ({ line: null, event }));
  }
  yield* unlessEmpty(problems.map((reason) => ({ line: null, reason })));
}
