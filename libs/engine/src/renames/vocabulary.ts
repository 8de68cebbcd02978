import type { RenameSettings } from '@twinlake/contracts';
import { cognatesOf, masculineOf, singularsOf } from './endings.js';
import {
  CONNECTIVES,
  COUNT_PREFIXES,
  FILLERS,
  KIND_PREFIXES,
  KIND_SUFFIXES,
  STARTER_SET,
} from './starter-set.js';

/** A column's name, taken apart. */
export interface Wording {
  /** Without accents and separators, since the case that parted `customerId` is lost by now. */
  letters: string;
  /** Its digits. They tell `q1` from `q2`, so nothing may change them. */
  numbers: string;
  /** Its words without fillers, and the same run together. */
  words: readonly string[];
  terms: string;
  /** For each word, the ways to write it. */
  forms: readonly (readonly string[])[];
  /** For each word, the first letters of its forms. This and the next three are sets of `bitOf`. */
  initials: readonly number[];
  /** The first letter of its terms and of its core's. */
  starts: number;
  /** Those, and the first letter of every form. */
  openings: number;
  /** Every letter of its terms. */
  alphabet: number;
  /** The name without a word that says only what kind of value it holds, if it has one. */
  core: Wording | null;
}

const MOST_CACHED = 200_000;
/** Longer names are compared by spelling alone, as their words can be ordered in too many ways. */
const MOST_WORDS = 6;

export function wordsOf(name: string): string[] {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain.match(/\p{L}+|\p{N}+|[%$#]/gu) ?? [];
}

/** One bit for the text's first character. Different ones may share it, so only a miss is sure. */
export function bitOf(text: string): number {
  return 1 << (text.length > 0 ? text.charCodeAt(0) % 30 : 0);
}

function bitsOf(texts: readonly string[]): number {
  return texts.reduce((bits, text) => bits | bitOf(text), 0);
}

function coreOf(words: readonly string[]): readonly string[] | null {
  if (words.length < 2) return null;
  const [first = '', last = ''] = [words[0], words.at(-1)];
  if (KIND_PREFIXES.has(first) || (COUNT_PREFIXES.has(first) && last.endsWith('s'))) {
    return words.slice(1);
  }
  return KIND_SUFFIXES.has(last) ? words.slice(0, -1) : null;
}

type Synonyms = ReadonlyMap<string, ReadonlySet<string>>;

function withGroups(known: Synonyms, groups: readonly (readonly string[])[]): Synonyms {
  if (groups.length === 0) return known;
  const synonyms = new Map(known);
  for (const group of groups) {
    const forms = group.map((phrase) => wordsOf(phrase).join('')).filter(Boolean);
    for (const form of forms)
      synonyms.set(form, new Set([...(synonyms.get(form) ?? []), ...forms]));
  }
  return synonyms;
}

const STARTER = withGroups(new Map(), STARTER_SET);

/** The words that mean the same, from the starter set and the configuration. */
export class Vocabulary {
  private readonly synonyms: Synonyms;
  private readonly wordings = new Map<string, Wording>();
  private readonly forms = new Map<string, string[]>();

  constructor({ starterSet, synonyms }: RenameSettings) {
    this.synonyms = withGroups(starterSet ? STARTER : new Map(), synonyms);
  }

  knows(word: string): boolean {
    return this.synonyms.has(word);
  }

  of(name: string): Wording {
    let wording = this.wordings.get(name);
    if (!wording) {
      if (this.wordings.size === MOST_CACHED) {
        this.wordings.clear();
        this.forms.clear();
      }
      this.wordings.set(name, (wording = this.read(name)));
    }
    return wording;
  }

  private read(name: string): Wording {
    const written = wordsOf(name);
    const letters = written.join('');
    const parted = written.length === 1 ? (this.part(letters, MOST_WORDS) ?? written) : written;
    const words = this.joinPhrases(parted).filter((word) => !FILLERS.has(word));
    const numbers = written.filter((word) => /\p{N}/u.test(word)).join(' ');
    const core = coreOf(words);
    return this.wordingOf(words, {
      letters,
      numbers,
      core: core && this.wordingOf(core, { letters: core.join(''), numbers, core: null }),
    });
  }

  private wordingOf(
    words: readonly string[],
    { letters, numbers, core }: Pick<Wording, 'letters' | 'numbers' | 'core'>,
  ): Wording {
    const forms = words.length > MOST_WORDS ? [] : words.map((word) => this.formsOf(word));
    const terms = words.join('');
    const initials = forms.map(bitsOf);
    const starts = bitOf(terms) | (core?.starts ?? 0);
    const openings = initials.reduce((all, bits) => all | bits, starts | (core?.openings ?? 0));
    const alphabet = bitsOf(terms.split(''));
    return { letters, numbers, core, words, terms, forms, initials, starts, openings, alphabet };
  }

  private formsOf(word: string): string[] {
    let forms = this.forms.get(word);
    if (!forms) this.forms.set(word, (forms = this.readForms(word)));
    return forms;
  }

  private readForms(word: string): string[] {
    const singulars = singularsOf(word);
    const own = [word, ...singulars].flatMap((form) => [form, masculineOf(form)]);
    // Where the vocabulary has the word, a look-alike in the other language is a false friend.
    const entry = own.find((form) => this.knows(form));
    const bases = entry === undefined ? own.flatMap(cognatesOf) : [entry];
    const known = bases.flatMap((base) => [base, ...(this.synonyms.get(base) ?? [])]);
    const plurals = singulars.length === 0 ? [] : known.map((form) => `${form}s`);
    return [...new Set([...own, ...known, ...plurals])];
  }

  /** Parts `clientid`, if it is made of known words alone. The longest first word wins. */
  private part(letters: string, most: number): string[] | null {
    if (this.knows(letters)) return [letters];
    for (let end = Math.min(letters.length - 2, 24); end >= 2 && most > 1; end -= 1) {
      const head = letters.slice(0, end);
      const isFiller = FILLERS.has(head) && (most < MOST_WORDS || !CONNECTIVES.has(head));
      const rest = this.knows(head) || isFiller ? this.part(letters.slice(end), most - 1) : null;
      if (rest) return [head, ...rest];
    }
    return null;
  }

  /** `postal code` is one term if the vocabulary has it. */
  private joinPhrases(words: readonly string[]): string[] {
    const terms: string[] = [];
    for (let at = 0; at < words.length;) {
      let end = Math.min(words.length, at + MOST_WORDS);
      while (end > at + 1 && !this.knows(words.slice(at, end).join(''))) end -= 1;
      terms.push(words.slice(at, end).join(''));
      at = end;
    }
    return terms;
  }
}
