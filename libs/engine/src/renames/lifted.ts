import type { Columns } from './pair-columns.js';
import { areCompatible } from './type-family.js';

const MOST_STRUCTS = 8;

/** The places of our columns in each struct of theirs that has them all, as after `SELECT s.*`. */
export function placesInStructs(ours: Columns, theirs: Columns): number[][] {
  const last = ours.names.at(-1) ?? '';
  const ending = `.${last}`;
  const structs = theirs.names.filter((name) => name.endsWith(ending));
  if (structs.length === 0 || structs.length > MOST_STRUCTS) return [];

  const placeOf = new Map(theirs.names.map((name, place) => [name, place]));
  return structs
    .map((name) => name.slice(0, -last.length))
    .map((struct) => ours.names.map((name) => placeOf.get(struct + name) ?? -1))
    .filter((places) =>
      places.every(
        (place, at) => place >= 0 && areCompatible(ours.types[at] ?? '', theirs.types[place] ?? ''),
      ),
    );
}
