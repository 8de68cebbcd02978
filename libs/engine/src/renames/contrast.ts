import type { Vocabulary, Wording } from './vocabulary.js';

const listOf = (text: string): string[] => text.trim().split(/\s+/);

/** On one name alone, each of these says that its values were computed, or are another column's. */
const DERIVED = listOf(`
  hash hashed sha md masked mask mascarado encrypted anonymized anon redacted token
  sum average minimum maximum median cumulative rank rounded normalized bucket
  not non nao previous next
`);

/** These too, but only as written: `count` is also a form of `quantity` and of `number`. */
const COUNTS = listOf('count cnt contagem');

/** Any two of a line are different columns, though their names have no word in common. */
const ALTERNATIVES = [
  'created updated deleted cancelled expires',
  'start end',
  'opened closed',
  'first last',
  'old new',
  'gross net',
  'debit credit',
  'input output',
  'source destination',
  'sender recipient',
  'latitude longitude',
  'width height length depth weight',
  'hour date week month quarter year',
  'city state country',
].map(listOf);

const NEGATIONS = listOf('un in de dis non des');

/** A word this short is a unit, an axis or a code, as in `price_usd` and `pos_x`. */
const LONGEST_QUALIFIER = 3;

/** Whether two names that are not alike say that they are different columns, or merely say nothing. */
export function areToldApart(a: Wording, b: Wording, vocabulary: Vocabulary): boolean {
  if (a.numbers !== b.numbers) return true;
  const [ours, theirs] = [ownWords(a, b), ownWords(b, a)];
  const has = (words: Forms[], meaning: string): boolean =>
    words.some((forms) => forms.includes(meaning));
  if (DERIVED.some((word) => has(ours, word) !== has(theirs, word))) return true;
  if (
    ALTERNATIVES.some((line) => [ours, theirs].every((own) => line.some((word) => has(own, word))))
  ) {
    return true;
  }
  const counts = (words: Forms[]): boolean => words.some(([word = '']) => COUNTS.includes(word));
  if (counts(ours) !== counts(theirs)) return true;
  if (negates(ours, theirs) || negates(theirs, ours)) return true;
  const haveCommonWord = ours.length < a.forms.length;
  if (!haveCommonWord) return false;
  // The same words in an order that changes their meaning, as in `usd_to_brl`.
  if (ours.length + theirs.length === 0) return true;
  const isTelling = ([word = '']: Forms): boolean =>
    vocabulary.knows(word) || word.length <= LONGEST_QUALIFIER;
  return ours.some(isTelling) && theirs.some(isTelling);
}

/** The ways to write one word. The first is how the name has it. */
type Forms = readonly string[];

/** The words of `name` that `other` has in no form. */
function ownWords(name: Wording, other: Wording): Forms[] {
  return name.forms.filter(
    (forms) =>
      !other.words.some((word) => forms.includes(word)) &&
      !other.forms.some((ways) => ways.includes(forms[0] ?? '')),
  );
}

function negates(ours: Forms[], theirs: Forms[]): boolean {
  return ours.some(([word]) =>
    theirs.some((forms) => forms.some((form) => NEGATIONS.some((start) => start + form === word))),
  );
}
