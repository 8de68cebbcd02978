import type { MatchSource } from '@twinlake/contracts';
import { NONE } from '../lists.js';
import { bitOf, type Vocabulary, type Wording } from './vocabulary.js';

/** A way in which two names can be alike. */
export interface Resemblance {
  source: MatchSource;
  holds: (a: Wording, b: Wording, vocabulary: Vocabulary) => boolean;
}

/** Strongest first. Equal letters come before all of them. */
export const RESEMBLANCES: readonly Resemblance[] = [
  { source: 'spelling', holds: (a, b, words) => hasTypo(a, b, words) || hasTypo(b, a, words) },
  { source: 'synonym', holds: (a, b, words) => haveSameWords(a, b, words, shortWords) },
  { source: 'synonym', holds: (a, b, words) => haveSameWords(a, b, words, shortForms) },
  { source: 'synonym', holds: (a, b, words) => isCore(a, b, words) || isCore(b, a, words) },
];

/** -1 for equal letters, else the place of the first resemblance that holds. */
export function rankOf(a: Wording, b: Wording, vocabulary: Vocabulary): number | null {
  if (a.numbers !== b.numbers || a.letters === '') return null;
  if (a.letters === b.letters) return -1;
  if (!mayStartAlike(a, b)) return null;
  const rank = RESEMBLANCES.findIndex(({ holds }) => holds(a, b, vocabulary));
  return rank < 0 ? null : rank;
}

/** Every resemblance needs a word of one name that can begin as the other name, or its core, does. */
function mayStartAlike(a: Wording, b: Wording): boolean {
  return (a.openings & b.starts) !== 0 || (b.openings & a.starts) !== 0;
}

const LONGEST_ABBREVIATION = 9;
/** With one of these, order is meaning: `usd_to_brl` is not `brl_to_usd`. */
const DIRECTIONS = new Set(['to', 'from', 'per', 'para', 'por']);

/** The parts of the `other` name's terms, from `at` on, that may stand for one word of a name. */
type Shortening = (name: Wording, place: number, other: Wording, at: number) => readonly string[];

const shortWords: Shortening = ({ words }, place, { terms }, at) => {
  const word = words[place] ?? '';
  if (word[0] !== terms[at]) return NONE;
  const shorts: string[] = [];
  const last = Math.min(at + LONGEST_ABBREVIATION, terms.length);
  // An abbreviation has the word's letters in their order, which ends most tries at once.
  for (let end = at + 2, passed = 1; end <= last; end += 1) {
    passed = word.indexOf(terms.charAt(end - 1), passed) + 1;
    if (passed === 0) break;
    if (abbreviates(terms.slice(at, end), word)) shorts.push(terms.slice(at, end));
  }
  return shorts;
};

/** A word has many forms, so this takes a whole word of three letters or more: `str` for `loja`. */
const shortForms: Shortening = ({ forms }, place, { words, terms }, at) =>
  words.filter(
    (short) =>
      short.length >= 3 &&
      short.length <= LONGEST_ABBREVIATION &&
      terms.startsWith(short, at) &&
      (forms[place] ?? NONE).some((form) => abbreviates(short, form)),
  );

/** Only one side loses a word, so that `country_code` is not `country_name`. */
function isCore({ core }: Wording, b: Wording, vocabulary: Vocabulary): boolean {
  return core !== null && b.core === null && haveSameWords(core, b, vocabulary, shortWords);
}

function haveSameWords(a: Wording, b: Wording, words: Vocabulary, shorten: Shortening): boolean {
  return (
    (mayMakeUp(a, b) && spellsOut(a, b, words, shorten)) ||
    (mayMakeUp(b, a) && spellsOut(b, a, words, shorten))
  );
}

/** Some word of `a` must begin `b`, and each must begin somewhere in it. */
function mayMakeUp({ openings, initials }: Wording, { terms, alphabet }: Wording): boolean {
  return (openings & bitOf(terms)) !== 0 && initials.every((bits) => (bits & alphabet) !== 0);
}

/** Whether the words of `a`, in any order, each in any of its forms or shortened, make up `b`. */
function spellsOut(a: Wording, b: Wording, vocabulary: Vocabulary, shorten: Shortening): boolean {
  const { words, forms, initials } = a;
  const { terms } = b;
  const spells = (at: number, used: number): boolean => {
    if (at === terms.length) return used === (1 << forms.length) - 1;
    const initial = bitOf(terms.charAt(at));
    for (let place = 0; place < forms.length; place += 1) {
      if (used & (1 << place) || !((initials[place] ?? 0) & initial)) continue;
      if (used !== (1 << place) - 1 && words.some((word) => DIRECTIONS.has(word))) continue;
      const rest = used | (1 << place);
      for (const way of forms[place] ?? NONE) {
        const isHere = way.charCodeAt(0) === terms.charCodeAt(at) && terms.startsWith(way, at);
        if (isHere && spells(at + way.length, rest)) return true;
      }
      for (const short of shorten(a, place, b, at)) {
        if (!vocabulary.knows(short) && spells(at + short.length, rest)) return true;
      }
    }
    return false;
  };
  return forms.length > 0 && spells(0, 0);
}

/** Past this length, the start of a word is often a word of its own: `export` in `exporter`. */
const LONGEST_START = 5;

/** Its first letters, perhaps with some of its later consonants, or the word without its vowels. */
function abbreviates(short: string, word: string): boolean {
  const saved = word.length - short.length;
  if (saved < 1 || short.charCodeAt(0) !== word.charCodeAt(0)) return false;
  if (word.startsWith(short)) {
    return short.length >= 3 && saved >= (short.length > LONGEST_START ? 3 : 2);
  }
  if (saved === 1)
    return short.length >= 3 && short.slice(1) === word.slice(1).replace(/[aeiou]/g, '');
  let at = 1;
  while (short[at] === word[at]) at += 1;
  const rest = short.slice(at);
  // `cost` is not `comments`: a vowel is kept only in a start of three letters or more.
  if (/[aeiou]/.test(at < 3 ? short.slice(1) : rest)) return false;
  return Array.from(rest).every((letter) => (at = word.indexOf(letter, at) + 1));
}

/**
 * One letter is missing, added, swapped with the next or replaced, inside a long word of `a`. Short
 * words and the ends of words are left alone: `pos_x` is not `pos_y`, nor `state` `stage`.
 */
function hasTypo(a: Wording, b: Wording, vocabulary: Vocabulary): boolean {
  const [ours, theirs] = [a.terms, b.terms];
  const growth = theirs.length - ours.length;
  if (Math.abs(growth) > 1 || ours === theirs) return false;
  let at = 0;
  while (ours[at] === theirs[at]) at += 1;

  let start = 0;
  const word = a.words.find(({ length }) => (start += length) > at) ?? '';
  start -= word.length;
  const written = theirs.slice(start, start + word.length + growth);
  if (at === start || word.length < (vocabulary.knows(word) ? 4 : 5)) return false;
  if (vocabulary.knows(word) && vocabulary.knows(written)) return false;
  // The word may be several, run together. Then `b` tells how long the one with the typo is.
  let end = 0;
  if ((b.words.find(({ length }) => (end += length) > at) ?? '').length < 3) return false;

  const isLast = at === start + word.length - 1;
  const restFrom = (own: number, other: number): boolean =>
    ours.slice(at + own) === theirs.slice(at + other);
  if (growth !== 0)
    return growth > 0 ? restFrom(0, 1) : (!isLast || vocabulary.knows(word)) && restFrom(1, 0);
  const isSwap = ours[at] === theirs[at + 1] && ours[at + 1] === theirs[at] && restFrom(2, 2);
  return !isLast && (isSwap || (word.length >= 6 && restFrom(1, 1)));
}
