import type { MatchSource } from '@twinlake/contracts';
import type { Vocabulary, Wording } from './vocabulary.js';

/** A way in which two names can be alike. */
export interface Resemblance {
  source: MatchSource;
  holds: (a: Wording, b: Wording, vocabulary: Vocabulary) => boolean;
}

/** Strongest first. Equal letters come before all of them. */
export const RESEMBLANCES: readonly Resemblance[] = [
  { source: 'spelling', holds: (a, b, words) => hasTypo(a, b, words) || hasTypo(b, a, words) },
  { source: 'synonym', holds: (a, b, words) => haveSameWords(a, b, words, isShortWord) },
  { source: 'synonym', holds: (a, b, words) => haveSameWords(a, b, words, isShortForm) },
  { source: 'synonym', holds: (a, b, words) => isCore(a, b, words) || isCore(b, a, words) },
];

/** -1 for equal letters, else the place of the first resemblance that holds. */
export function rankOf(a: Wording, b: Wording, vocabulary: Vocabulary): number | null {
  if (a.numbers !== b.numbers || a.letters === '') return null;
  if (a.letters === b.letters) return -1;
  const rank = RESEMBLANCES.findIndex(({ holds }) => holds(a, b, vocabulary));
  return rank < 0 ? null : rank;
}

const LONGEST_ABBREVIATION = 9;
/** With one of these, order is meaning: `usd_to_brl` is not `brl_to_usd`. */
const DIRECTIONS = new Set(['to', 'from', 'per', 'para', 'por']);

/** Whether `short` stands for the word at that place of a name. It is a part of the `other` name. */
type Shortening = (short: string, name: Wording, place: number, other: Wording) => boolean;

const isShortWord: Shortening = (short, { words }, place) => abbreviates(short, words[place] ?? '');

/** A word has many forms, so this takes a whole word of three letters or more: `str` for `loja`. */
const isShortForm: Shortening = (short, { forms }, place, other) =>
  short.length >= 3 &&
  other.words.includes(short) &&
  (forms[place] ?? []).some((form) => abbreviates(short, form));

/** Only one side loses a word, so that `country_code` is not `country_name`. */
function isCore({ core }: Wording, b: Wording, vocabulary: Vocabulary): boolean {
  return core !== null && b.core === null && haveSameWords(core, b, vocabulary, isShortWord);
}

function haveSameWords(a: Wording, b: Wording, words: Vocabulary, isShort: Shortening): boolean {
  return (
    (a.initials.includes(b.terms.charAt(0)) && spellsOut(a, b, words, isShort)) ||
    (b.initials.includes(a.terms.charAt(0)) && spellsOut(b, a, words, isShort))
  );
}

/** Whether the words of `a`, in any order, each in any of its forms or shortened, make up `b`. */
function spellsOut(a: Wording, b: Wording, vocabulary: Vocabulary, isShort: Shortening): boolean {
  const { words, forms } = a;
  const { terms } = b;
  const isOrdered = words.some((word) => DIRECTIONS.has(word));
  const spells = (at: number, used: number): boolean => {
    if (at === terms.length) return used === 2 ** forms.length - 1;
    return forms.some((ways, place) => {
      if (used & (1 << place) || (isOrdered && used !== (1 << place) - 1)) return false;
      if (!ways.some((way) => way[0] === terms[at])) return false;
      const goesOn = (length: number): boolean => spells(at + length, used | (1 << place));
      if (ways.some((way) => terms.startsWith(way, at) && goesOn(way.length))) return true;
      const longest = Math.min(LONGEST_ABBREVIATION, terms.length - at);
      for (let length = 2; length <= longest; length += 1) {
        const short = terms.slice(at, at + length);
        if (isShort(short, a, place, b) && !vocabulary.knows(short) && goesOn(length)) return true;
      }
      return false;
    });
  };
  return forms.length > 0 && spells(0, 0);
}

/** Past this length, the start of a word is often a word of its own: `export` in `exporter`. */
const LONGEST_START = 5;

/** Its first letters, perhaps with some of its later consonants, or the word without its vowels. */
function abbreviates(short: string, word: string): boolean {
  const saved = word.length - short.length;
  if (short[0] !== word[0] || saved < 1) return false;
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
