/** Text as a search compares it: in lower case, and without accents. */
export function searchable(text: string): string {
  const lower = text.toLowerCase();
  return /[^ -~]/.test(lower) ? lower.normalize('NFD').replace(/\p{M}/gu, '') : lower;
}

/** The words of a typed search. A match holds them all, in any order. */
export function wordsOf(typed: string): string[] {
  return [...new Set(searchable(typed).split(/\s+/))].filter(Boolean);
}
