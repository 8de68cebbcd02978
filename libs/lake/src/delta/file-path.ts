import { normaliseLocation } from '../location.js';
import { damagedLog } from './damage.js';

const ABSOLUTE = /^(?:[a-z][a-z0-9+.-]*:)?\//i;

/** Where a path of the log leads. It is a URI, absolute or relative to `folder`. */
export function locate(path: string, folder: string): string {
  const plain = plainPath(path);
  return normaliseLocation(ABSOLUTE.test(plain) ? plain : `${folder}/${plain}`);
}

/** The path decoded, so that an action finds a file however another writer spelled it. */
export function plainPath(path: string): string {
  try {
    return decodeURIComponent(path.replace(/^file:(?:\/\/(?:localhost)?)?(?=\/(?!\/))/i, ''));
  } catch {
    throw damagedLog('a path in it is not URL-encoded');
  }
}
