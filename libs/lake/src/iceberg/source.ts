import { decoded, LakeError } from '../lake-error.js';
import type { Storage, Work } from '../storage/storage.js';
import type { Limits } from './limits.js';

/** Where a table's files are read from, and at what cost. */
export interface Source {
  storage: Storage;
  work: Work;
  limits: Limits;
}

/** The size in the store. Manifests of copied or rewritten tables often state another. */
export async function sizeOf({ storage, work }: Source, location: string): Promise<number> {
  const file = await storage.stat(location, work);
  if (!file) throw new LakeError('missing', `${location} is missing`);
  return file.bytes;
}

/** Reads and decodes a whole file of metadata. */
export async function readDecoded<T>(
  source: Source,
  location: string,
  what: string,
  decode: (bytes: Buffer) => T,
): Promise<T> {
  const { storage, work, limits } = source;
  if ((await sizeOf(source, location)) > limits.metadataBytes) {
    throw new LakeError('too-large', `${location} holds more than ${limits.metadataBytes} bytes`);
  }
  const bytes = await storage.read(location, work);
  try {
    return decoded(`it is not ${what}`, () => decode(bufferOf(bytes)));
  } catch (cause) {
    const { fault, message } = cause as LakeError;
    throw new LakeError(fault, `${location}: ${message}`);
  }
}

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
