import { LakeError } from '../lake-error.js';
import { nameOf } from '../location.js';
import type { Storage, StoredFile, Work } from '../storage/storage.js';
import { actionOf, type Action } from './actions.js';
import { damagedLog } from './damage.js';

export const LARGEST_JSON_BYTES = 256 * 1024 * 1024;

/** The actions of a commit, or of a checkpoint in JSON. */
export async function readJsonActions(
  file: StoredFile,
  storage: Storage,
  work: Work,
): Promise<Action[]> {
  const name = nameOf(file.location);
  if (file.bytes > LARGEST_JSON_BYTES) {
    throw new LakeError('too-large', `${name} in the Delta log is larger than 256 MB`);
  }
  const actions: Action[] = [];
  const lines = textOf(await storage.read(file.location, work), name).split('\n');
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const where = `line ${index + 1} of ${name}`;
    actions.push(actionOf(recordOf(line, where), where));
  }
  // No writer commits nothing. It is what a crash leaves behind.
  if (actions.length === 0) throw damagedLog(`${name} is empty`);
  return actions;
}

function textOf(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw damagedLog(`${name} is not UTF-8 text`);
  }
}

/** The numbers that need all 64 bits are statistics, and those are still inside a string here. */
function recordOf(line: string, where: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw damagedLog(`${where} is not JSON`);
  }
}
