import type { MatchSource } from '@twinlake/contracts';
import { labelsOf, layerLabelOf } from './labels.js';
import { placesInStructs } from './lifted.js';
import { rankOf, RESEMBLANCES } from './resemblance.js';
import { areCompatible, commonness, haveRoom } from './type-family.js';
import { wordsOf } from './vocabulary.js';
import type { Vocabulary } from './vocabulary.js';

/** Names in any order, each with its type or none. */
export interface Columns {
  names: readonly string[];
  types: readonly string[];
}

/** For each of our columns, the place of theirs, and the kind of guess if it was one. */
export interface ColumnPairs {
  places: number[];
  guesses: (MatchSource | null)[];
}

/** Beyond this many pairs of columns without a partner, only equal letters are looked for. */
const MOST_COMPARED = 40_000;

interface Loose {
  at: number;
  name: string;
  type: string;
}

/**
 * Gives each of our columns its own one of theirs, or null. Equal names come first. A guess needs
 * compatible types, and no rival on either side. Without a vocabulary, or if `isSure`, there is none.
 */
export function pairColumns(
  ours: Columns,
  theirs: Columns,
  vocabulary: Vocabulary | null,
  isSure: (at: number) => boolean = () => false,
): ColumnPairs | null {
  if (ours.names.length > theirs.names.length) return null;
  // Most pairs of tables end at one of these two tests, which cost far less than a guess.
  if (!vocabulary || !(haveRoom(ours.types, theirs.types) || isRetyped(ours, theirs))) {
    const last = ours.names.at(-1);
    const mayFit = last === undefined || theirs.names.includes(last);
    return mayFit ? oneByOne(ours, theirs, null, isSure) : null;
  }
  const pairs = oneByOne(ours, theirs, vocabulary, isSure);
  const isCertain = pairs?.guesses.every((source) => source === null) ?? false;
  if (isCertain || ours.names.some((_, at) => isSure(at))) return pairs;
  // One struct with all the names outranks guesses that take some from it and some from beside it.
  const [places, rival] = placesInStructs(ours, theirs);
  if (rival) return null;
  return places ? { places, guesses: places.map(() => 'spelling') } : pairs;
}

/** Whether a column may keep its name and change its kind of type, so that counting kinds says nothing. */
function isRetyped(ours: Columns, theirs: Columns): boolean {
  return (
    ours.names.length * theirs.names.length > MOST_COMPARED ||
    ours.names.some((name, at) => {
      const place = theirs.names.indexOf(name);
      return place >= 0 && !areCompatible(ours.types[at] ?? '', theirs.types[place] ?? '');
    })
  );
}

function oneByOne(
  ours: Columns,
  theirs: Columns,
  vocabulary: Vocabulary | null,
  isSure: (at: number) => boolean,
): ColumnPairs | null {
  const free = new Map<string, number>();
  theirs.names.forEach((name, at) => free.has(name) || free.set(name, at));
  const pairing: ColumnPairs = { places: [], guesses: [] };
  const left: Loose[] = [];
  for (const [at, name] of ours.names.entries()) {
    const place = free.get(name);
    pairing.places.push(place ?? -1);
    pairing.guesses.push(null);
    if (place !== undefined) free.delete(name);
    else if (!vocabulary || isSure(at)) return null;
    else left.push({ at, name, type: ours.types[at] ?? '' });
  }
  if (!vocabulary || left.length === 0) return pairing;

  const others = Array.from(free, ([name, at]) => ({ at, name, type: theirs.types[at] ?? '' }));
  const pairs =
    guess(left, others, vocabulary) ??
    unlabelled(left, (bare) => guess(bare, others, vocabulary)) ??
    unlabelled(others, (bare) => guess(left, bare, vocabulary)) ??
    acrossLayers(left, others, vocabulary);
  for (const [at, place, source] of pairs ?? []) {
    pairing.places[at] = place;
    pairing.guesses[at] = source;
  }
  return pairs && pairing;
}

type Guess = [ours: number, theirs: number, source: MatchSource];

/** Only one side loses its label, so that `billing_city` is not `shipping_city`. */
function unlabelled(columns: Loose[], attempt: (bare: Loose[]) => Guess[] | null): Guess[] | null {
  for (const strip of labelsOf(columns.map(({ name }) => name))) {
    const pairs = attempt(columns.map((one) => ({ ...one, name: strip(one.name) })));
    if (pairs) return pairs;
  }
  return null;
}

/** Both sides may lose a label that names a layer, so that `stg_city` is `raw_city`. */
function acrossLayers(ours: Loose[], theirs: Loose[], vocabulary: Vocabulary): Guess[] | null {
  const bare = (columns: Loose[]): Loose[] | null => {
    const strip = layerLabelOf(columns.map(({ name }) => name));
    return strip && columns.map((one) => ({ ...one, name: strip(one.name) }));
  };
  const own = bare(ours);
  const others = own && bare(theirs);
  return others && guess(own, others, vocabulary);
}

function guess(ours: Loose[], theirs: Loose[], vocabulary: Vocabulary): Guess[] | null {
  if (ours.length * theirs.length > MOST_COMPARED) return byLetters(ours, theirs);
  const options: { rank: number; own: Loose; other: Loose }[] = [];
  // Most pairs of tables end here, at a column that is like none. A rare type has the fewest to try.
  for (const own of ours.toSorted((a, b) => commonness(a.type) - commonness(b.type))) {
    const before = options.length;
    const wording = vocabulary.of(own.name);
    for (const other of theirs) {
      if (!areCompatible(own.type, other.type)) continue;
      const rank = rankOf(wording, vocabulary.of(other.name), vocabulary);
      if (rank !== null) options.push({ rank, own, other });
    }
    if (options.length === before) return null;
  }

  const taken = new Set<Loose>();
  const guesses: Guess[] = [];
  for (let rank = -1; rank < RESEMBLANCES.length; rank += 1) {
    const open = options.filter((o) => o.rank === rank && !taken.has(o.own) && !taken.has(o.other));
    const claims = new Map<Loose, number>();
    for (const column of open.flatMap(({ own, other }) => [own, other])) {
      claims.set(column, (claims.get(column) ?? 0) + 1);
    }
    for (const { own, other } of open) {
      if (claims.get(own) !== 1 || claims.get(other) !== 1) continue;
      taken.add(own).add(other);
      guesses.push([own.at, other.at, RESEMBLANCES[rank]?.source ?? 'spelling']);
    }
  }
  return guesses.length === ours.length ? guesses : null;
}

function byLetters(ours: Loose[], theirs: Loose[]): Guess[] | null {
  const keyOf = ({ name }: Loose): string =>
    wordsOf(name)
      .map((word) => (/\p{N}/u.test(word) ? `${word} ` : word))
      .join('');
  const free = new Map<string, Loose | null>();
  for (const other of theirs) free.set(keyOf(other), free.has(keyOf(other)) ? null : other);
  const guesses: Guess[] = [];
  for (const own of ours) {
    const key = keyOf(own);
    const other = key === '' ? null : free.get(key);
    if (!other || !areCompatible(own.type, other.type)) return null;
    free.delete(key);
    guesses.push([own.at, other.at, 'spelling']);
  }
  return guesses;
}
