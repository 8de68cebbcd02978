import { mkdir, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { S3Settings } from '@twinlake/contracts';
import { bucketAndKey, isS3, normaliseLocation, openS3Client } from '@twinlake/lake';

const PATIENCE_MILLIS = 120_000;

/** Writes a new file on local disk or S3. A reader sees all of it or none. */
export async function putFile(
  written: string,
  text: string,
  s3: S3Settings,
  signal: AbortSignal,
): Promise<void> {
  const location = normaliseLocation(written);
  if (!isS3(location)) {
    // Spark passes over a name that starts with a dot.
    const draft = join(dirname(location), `.${basename(location)}`);
    await mkdir(dirname(location), { recursive: true });
    await writeFile(draft, text, { flush: true });
    await rename(draft, location);
    return;
  }
  const { PutObjectCommand } = await import('@aws-sdk/client-s3');
  const { bucket, key } = bucketAndKey(location);
  const client = await openS3Client(s3);
  // Held to the end: Node 20 may collect a timeout that only `AbortSignal.any` refers to.
  const timeout = AbortSignal.timeout(PATIENCE_MILLIS);
  const abortSignal = AbortSignal.any([signal, timeout]);
  try {
    const object = { Bucket: bucket, Key: key, Body: text, ContentType: 'application/x-ndjson' };
    await client.send(new PutObjectCommand(object), { abortSignal });
  } catch (cause) {
    if (!timeout.aborted) throw cause;
    throw new Error(`S3 did not answer in ${PATIENCE_MILLIS / 1000} s`, { cause });
  } finally {
    client.destroy();
  }
}
