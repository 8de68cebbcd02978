import type { Name } from '../facts/name.js';
import type { Names } from '../facts/naming.js';
import type { Profile } from './profile.js';
import type { Table } from './table.js';

/** The live tables that use data files of this one, such as its shallow clones. */
export function borrowersOf(table: Table): Table[] {
  const borrowers = table.spans.flatMap(({ name, to }) => (to ? [] : [...(name.borrowers ?? [])]));
  return [...new Set(borrowers)].filter((borrower) => borrower !== table);
}

/** Files a table under the places that its new profile borrows from, and returns the lenders affected. */
export function fileLoans(table: Table, before: Profile | null, names: Names): Table[] {
  const former = placesOf(before, names);
  const present = placesOf(table.profile, names);
  if (former.length + present.length === 0) return [];
  for (const place of former) place.borrowers?.delete(table);
  for (const place of present) (place.borrowers ??= new Set()).add(table);
  return [...former, ...present].flatMap(({ current }) => current ?? []);
}

/** The lender may be any folder above the files, and may become known only later. */
function placesOf(profile: Profile | null, names: Names): Name[] {
  const borrows = profile?.live && profile.history.sighting?.borrows;
  if (!borrows) return [];
  return borrows.flatMap(({ namespace, name }) =>
    name.split('/').map((_, end, parts) => {
      return names.of({ namespace, name: parts.slice(0, end + 1).join('/') || '/' });
    }),
  );
}
