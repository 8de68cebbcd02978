import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';

/** A fault in the bytes of a source, in words for the user. */
class SourceError extends Error {}

/** A gzip slice of this size unpacks to at most 64 MB, and usually to about one. */
const SLICE_BYTES = 64 * 1024;

const OTHER_FORMATS = [
  { magic: 'fffe', reason: 'it is UTF-16: save it as UTF-8' },
  { magic: 'feff', reason: 'it is UTF-16: save it as UTF-8' },
  { magic: '504b0304', reason: 'it is a zip archive: unpack it first' },
  { magic: '28b52ffd', reason: 'it is compressed with zstd: unpack it first, or use gzip' },
  { magic: '50415231', reason: 'it is a Parquet file, not OpenLineage events' },
];

/** The bytes of a source, unpacked if they are gzip. A name says nothing on standard input. */
export async function* unpack(source: AsyncIterable<Buffer | string>): AsyncGenerator<Buffer> {
  const chunks = withLongHead(source);
  try {
    const first = await chunks.next();
    if (first.done) return;
    const head = first.value.toString('hex', 0, 4);
    const other = OTHER_FORMATS.find(({ magic }) => head.startsWith(magic));
    if (other) throw new SourceError(other.reason);
    const all = prepend(first.value, chunks);
    yield* head.startsWith('1f8b') ? gunzip(all) : all;
  } finally {
    await chunks.return(undefined);
  }
}

/** Joins the first chunks until they are long enough to tell the format by. */
async function* withLongHead(source: AsyncIterable<Buffer | string>): AsyncGenerator<Buffer> {
  let head: Buffer | null = Buffer.alloc(0);
  for await (const chunk of source) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    if (head === null) {
      yield bytes;
      continue;
    }
    head = Buffer.concat([head, bytes]);
    if (head.length < 4) continue;
    yield head;
    head = null;
  }
  if (head) yield head;
}

async function* prepend(first: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* rest;
}

/** A piped stream drops its buffered output when it fails. This yields all of it, then throws. */
async function* gunzip(packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const stream = createGunzip({ chunkSize: 256 * 1024 });
  const unpacked: Buffer[] = [];
  stream.on('data', (chunk: Buffer) => unpacked.push(chunk));
  const outcome = finished(stream).then(
    () => null,
    (error: unknown) => error as NodeJS.ErrnoException,
  );
  try {
    for await (const chunk of packed) {
      for (let at = 0; at < chunk.length && !stream.destroyed; at += SLICE_BYTES) {
        const slice = chunk.subarray(at, at + SLICE_BYTES);
        await Promise.race([new Promise((done) => stream.write(slice, done)), outcome]);
        yield* unpacked.splice(0);
      }
      if (stream.destroyed) break;
    }
    stream.end();
    const error = await outcome;
    yield* unpacked.splice(0);
    if (error?.code === 'Z_BUF_ERROR') throw new SourceError('the gzip data is cut short');
    if (error) throw new SourceError(`the gzip data is damaged (${error.message})`);
  } finally {
    stream.destroy();
  }
}
