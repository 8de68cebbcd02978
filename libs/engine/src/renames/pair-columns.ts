import type { MatchSource } from '@twinlake/contracts';
import { labelsOf, layerLabelOf } from './labels.js';
import { placesInStructs } from './lifted.js';
import { rankOf, RESEMBLANCES } from './resemblance.js';
import { hasStranger } from './stranger.js';
import { areAkin, areCompatible, familyOf, haveRoom } from './type-family.js';
import type { Family } from './type-family.js';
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
  family: Family;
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
  // Most pairs of tables end at one of these tests, which cost far less than a guess.
  if (!vocabulary || !(haveRoom(ours.types, theirs.types) || isRetyped(ours, theirs))) {
    const last = ours.names.at(-1);
    if (last !== undefined && !theirs.names.includes(last)) return null;
    return unguessed(placesAmong(ours.names, theirs.names));
  }
  const isHopeless =
    ours.names.length * theirs.names.length <= MOST_COMPARED &&
    hasStranger(ours, theirs, vocabulary) &&
    placesInStructs(ours, theirs).length === 0;
  if (isHopeless) return null;

  const places = placesAmong(ours.names, theirs.names);
  if (!places.includes(-1)) return unguessed(places);
  const mayGuess = places.every((place, at) => place >= 0 || !isSure(at));
  const pairs = mayGuess ? withGuesses(ours, theirs, places, vocabulary) : null;
  if (ours.names.some((_, at) => isSure(at))) return pairs;
  // One struct with all the names outranks guesses that take some from it and some from beside it.
  const [lifted, rival] = placesInStructs(ours, theirs);
  if (rival) return null;
  return lifted ? { places: lifted, guesses: lifted.map(() => 'spelling') } : pairs;
}

/** Where each of our names first stands among theirs, or -1. A name that we repeat has a place once. */
function placesAmong(ours: readonly string[], theirs: readonly string[]): number[] {
  const free = new Map<string, number>();
  theirs.forEach((name, at) => free.has(name) || free.set(name, at));
  return ours.map((name) => {
    const place = free.get(name) ?? -1;
    free.delete(name);
    return place;
  });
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

function unguessed(places: number[]): ColumnPairs | null {
  return places.includes(-1) ? null : { places, guesses: places.map(() => null) };
}

function withGuesses(
  ours: Columns,
  theirs: Columns,
  places: number[],
  vocabulary: Vocabulary,
): ColumnPairs | null {
  const isTaken = placesAmong(theirs.names, theirs.names).map((place) => place < 0);
  for (const place of places) if (place >= 0) isTaken[place] = true;
  const left = looseIn(ours, (at) => places[at] === -1);
  const others = looseIn(theirs, (at) => !isTaken[at]);
  const pairs =
    guess(left, others, vocabulary) ??
    unlabelled(left, (bare) => guess(bare, others, vocabulary)) ??
    unlabelled(others, (bare) => guess(left, bare, vocabulary)) ??
    acrossLayers(left, others, vocabulary);
  if (!pairs) return null;

  const guesses = places.map((): MatchSource | null => null);
  for (const [at, place, source] of pairs) [places[at], guesses[at]] = [place, source];
  return { places, guesses };
}

function looseIn({ names, types }: Columns, isLoose: (at: number) => boolean): Loose[] {
  const loose: Loose[] = [];
  names.forEach((name, at) => {
    if (isLoose(at)) loose.push({ at, name, family: familyOf(types[at] ?? '') });
  });
  return loose;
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
  const options: Option[] = [];
  for (const own of ours) {
    const more = optionsOf(own, theirs, vocabulary);
    if (more.length === 0) return null;
    for (const option of more) options.push(option);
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

interface Option {
  rank: number;
  own: Loose;
  other: Loose;
}

function optionsOf(own: Loose, theirs: readonly Loose[], vocabulary: Vocabulary): Option[] {
  const options: Option[] = [];
  const wording = vocabulary.of(own.name);
  for (const other of theirs) {
    if (!areAkin(own.family, other.family)) continue;
    const rank = rankOf(wording, vocabulary.of(other.name), vocabulary);
    if (rank !== null) options.push({ rank, own, other });
  }
  return options;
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
    if (!other || !areAkin(own.family, other.family)) return null;
    free.delete(key);
    guesses.push([own.at, other.at, 'spelling']);
  }
  return guesses;
}
