import type { Claim, TableFact } from '@twinlake/contracts';
import { canonical, slotOf, type Entry, type Statement } from '../facts/entry.js';
import type { Names } from '../facts/naming.js';

/**
 * What a crawl's fact adds to what is known, or null. A repeated schema counts as a write, so without
 * this every crawl would outdate every proof.
 */
export function newsIn(fact: TableFact, names: Names): TableFact | null {
  const name = names.find(fact.table);
  const table = name?.current;
  if (!table?.profile?.live) return fact;
  const { birth } = table.profile;
  const isMoved = fact.claims.some(
    (claim) => claim.kind === 'alias' && names.find(claim.alias)?.current !== table,
  );
  if (isMoved) return fact;

  const latest = new Map<string, Entry>();
  for (const span of table.spans) span.name.slots.gather(span, latest);
  const claims = fact.claims.filter((claim) => {
    if (claim.kind === 'alias') return false;
    if (claim.kind !== 'seen') return !repeats(claim, latest.get(slotOf(claim))?.statement);
    return fact.at < birth.at && name?.tableAt({ at: fact.at, seq: 0, phase: 0 }) === table;
  });
  return claims.length > 0 ? { ...fact, claims } : null;
}

/** Each engine has its own names for types, and its own way to count bytes. */
function repeats(claim: Claim, known: Statement | undefined): boolean {
  if (!known) return isEmpty(claim);
  if (claim.kind === 'schema' && known.kind === 'schema') {
    return canonical(claim.columns.toSorted()) === canonical(known.columns.toSorted());
  }
  if (claim.kind === 'size' && known.kind === 'size') return claim.rows === known.rows;
  return canonical(claim) === canonical(known);
}

function isEmpty(claim: Claim): boolean {
  if (claim.kind === 'tags') return Object.keys(claim.tags).length === 0;
  return claim.kind === 'owners' && claim.owners.length === 0;
}
