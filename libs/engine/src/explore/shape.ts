import { compareRefs, type Finding, type TableRef } from '@twinlake/contracts';
import type { TableEntry, TablePage, TableShape } from '@twinlake/contracts/console';
import { plain } from '../findings/describe.js';
import type { Profile } from '../tables/profile.js';
import type { Table } from '../tables/table.js';
import { firstOf } from './first.js';

const LISTED = 20;

/** A table of which something was said. It may have been dropped since. */
export type KnownTable = Table & { profile: Profile };

export function isKnown(table: Table): table is KnownTable {
  return table.profile !== null;
}

export function compareNames(a: KnownTable, b: KnownTable): number {
  return compareRefs(a.profile.ref, b.profile.ref);
}

export function openId(finding: Finding | null): string | null {
  return finding && !finding.resolution ? finding.id : null;
}

export function entryOf({ profile }: KnownTable, finding: Finding | null): TableEntry {
  const { ref, type, columns, rows, bytes, owners, domain, layer } = profile;
  const known = { type, columnCount: columns.length, rows, bytes, owners, domain, layer };
  return { ...plain(ref), ...known, findingId: openId(finding) };
}

export function shapeOf(table: KnownTable, finding: Finding | null): TableShape {
  const { columns, types } = table.profile;
  return {
    ...entryOf(table, finding),
    columns: columns.map((name, at) => ({ name, type: types[at] ?? '' })),
  };
}

export function someOf(refs: readonly TableRef[]): TablePage['readers'] {
  return { count: refs.length, first: firstOf(refs, LISTED, compareRefs).map(plain) };
}
