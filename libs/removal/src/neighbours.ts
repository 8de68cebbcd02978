import { realpath } from 'node:fs/promises';
import type { Subject, TableRef } from '@twinlake/contracts';
import { childOf, isUnder, locationOf, nameOf, parentOf } from '@twinlake/lake';
import { identity, spelling } from '@twinlake/trino';
import pMap from 'p-map';
import { isPath } from './names.js';
import { Refused } from './setbacks.js';

const LOOKS_AT_ONCE = 16;

/**
 * Refuses if another known table lies in or around `home`, or uses files there. The engine sees a
 * borrower only under a path that events gave the lender, and a moved folder has left its `former` one.
 */
export async function refuseNeighbours(
  { home, former }: { home: string; former: string | null },
  others: readonly Subject[],
): Promise<void> {
  const own = await spellingsOf(home);
  const lent = former === null ? own : [...own, ...(await spellingsOf(former))];
  await pMap(
    others,
    async ({ ref, names, borrows }) => {
      if (await overlaps(names.filter(isPath), own)) {
        throw new Refused(`The table ${ref.name} lies in or around its folder, ${home}`);
      }
      if (await overlaps(borrows, lent)) throw new Refused(`The table ${ref.name} uses its files`);
    },
    { concurrency: LOOKS_AT_ONCE },
  );
}

async function overlaps(places: readonly TableRef[], folders: readonly string[]): Promise<boolean> {
  for (const place of places) {
    const path = locationOf(place) ?? `${place.namespace.replace(/\/+$/, '')}/${place.name}`;
    for (const theirs of await spellingsOf(path)) {
      if (folders.some((ours) => isUnder(theirs, ours) || isUnder(ours, theirs))) return true;
    }
  }
  return false;
}

/** As written, and with links resolved. */
export async function spellingsOf(path: string): Promise<string[]> {
  const written = identity(spelledIfPossible(path));
  return written.startsWith('/') ? [written, await resolveLinks(written)] : [written];
}

function spelledIfPossible(path: string): string {
  try {
    return spelling(path);
  } catch {
    return path;
  }
}

async function resolveLinks(path: string): Promise<string> {
  const parent = parentOf(path);
  if (parent === null) return path;
  return realpath(path).catch(async () => childOf(await resolveLinks(parent), nameOf(path)));
}
