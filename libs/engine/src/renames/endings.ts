type Ending = readonly [ending: RegExp, other: string];

/** English and Portuguese. A word may fit several, and the vocabulary tells which is meant. */
const PLURALS: readonly Ending[] = [
  [/(?<=\p{L}{3})s$/u, ''],
  [/(?<=\p{L}{2})ies$/u, 'y'],
  [/(?<=\p{L}{2}(?:ss|x|ch|sh|us|r|z))es$/u, ''],
  [/(?<=\p{L}{2})[oa]es$/u, 'ao'],
  [/(?<=\p{L}{2}[aeo])is$/u, 'l'],
  [/(?<=\p{L}{2}[eo])ns$/u, 'm'],
];

/** From Portuguese and Spanish to English. Endings are exchanged, so `product` is not `production`. */
const COGNATES: readonly Ending[] = [
  [/c(?:ao|ion)$/, 'tion'],
  [/sao$/, 'sion'],
  [/dade?$/, 'ty'],
  [/(?<=[ae]n)cia$/, 'ce'],
  [/(?<=[ae]n)cia$/, 'cy'],
  [/mi?ento$/, 'ment'],
  [/(?<=[ae]nt)e$/, ''],
  [/(?<=iv|ur|ut|in)[oa]$/, 'e'],
  [/i[oa]$/, 'y'],
  [/agem$/, 'age'],
  [/metro$/, 'meter'],
  [/ador$/, 'ator'],
  [/ad[oa]$/, 'ated'],
  [/[ai]d[oa]$/, 'ed'],
  [/avel$/, 'able'],
  [/ivel$/, 'ible'],
  [/(?<=[^aeiou])[oa]$/, ''],
];

/** Shorter words are alike by chance, as `casa` and `case` are. */
const SHORTEST_COGNATE = 7;

export function singularsOf(word: string): string[] {
  return exchanged(word, PLURALS);
}

/** A Portuguese participle agrees with its noun: `cancelada` is `cancelado`. */
export function masculineOf(word: string): string {
  return word.replace(/(?<=\p{L}{2}(?:[ai]d|iv))a$/u, 'o');
}

/** How English may write the word. Most results are no word, and so match nothing. */
export function cognatesOf(word: string): string[] {
  return word.length < SHORTEST_COGNATE ? [] : exchanged(word, COGNATES);
}

function exchanged(word: string, endings: readonly Ending[]): string[] {
  return endings.flatMap(([ending, other]) =>
    ending.test(word) ? word.replace(ending, other) : [],
  );
}
