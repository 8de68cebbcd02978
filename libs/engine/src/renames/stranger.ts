import { mayShareLabel } from './labels.js';
import type { Columns } from './pair-columns.js';
import { rankOf } from './resemblance.js';
import { areAkin, commonness, familyOf } from './type-family.js';
import type { Vocabulary } from './vocabulary.js';

/** The names of each side that are looked at. */
const SAMPLE = 3;
/** Each name of the sample is searched for, so the search for a sample must end soon. */
const MOST_TRIED = 12;

/**
 * Whether one of our columns is sure to have no partner, under any label. It takes a look at a few
 * names, and false says nothing.
 */
export function hasStranger(ours: Columns, theirs: Columns, vocabulary: Vocabulary): boolean {
  const lacked = lastLacked(ours.names, theirs.names);
  if (mayBeLabelled(ours, lacked) || mayBeLabelled(theirs, lastLacked(theirs.names, ours.names))) {
    return false;
  }
  const rarity = (at: number): number => commonness(familyOf(ours.types[at] ?? ''));
  return lacked
    .sort((a, b) => rarity(a) - rarity(b))
    .some((at) => {
      const [family, wording] = [
        familyOf(ours.types[at] ?? ''),
        vocabulary.of(ours.names[at] ?? ''),
      ];
      return theirs.names.every(
        (name, place) =>
          !areAkin(family, familyOf(theirs.types[place] ?? '')) ||
          rankOf(wording, vocabulary.of(name), vocabulary) === null,
      );
    });
}

/** From the end, since tables that have anything in common begin with it. */
function lastLacked(names: readonly string[], others: readonly string[]): number[] {
  const lacked: number[] = [];
  const first = Math.max(0, names.length - MOST_TRIED);
  for (let at = names.length - 1; at >= first && lacked.length < SAMPLE; at -= 1) {
    if (!others.includes(names[at] ?? '')) lacked.push(at);
  }
  return lacked;
}

function mayBeLabelled({ names }: Columns, places: readonly number[]): boolean {
  return mayShareLabel(places.map((at) => names[at] ?? ''));
}
