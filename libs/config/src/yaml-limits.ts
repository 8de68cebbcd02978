import { isAlias, isCollection, isNode, isPair, isScalar, Lexer, Parser } from 'yaml';

/** The deepest setting is five levels down. */
const DEEPEST = 64;
/** Room for a generated list of 300,000 tables, one to a line. */
const MOST_TOKENS = 2_000_000;
const MOST_ALIASES = 10_000;
const MOST_ALIASED_VALUES = 300_000;
/** A long text is validated anew for each alias of it, so it counts as several values. */
const CHARACTERS_TO_A_VALUE = 100;

/** Why the text is too much to parse, if it is. The parser recurses, and keeps every token. */
export function excessOf(source: string): { offset: number; message: string } | null {
  const parser = new Parser();
  let tokens = 0;
  for (const token of new Lexer().lex(source)) {
    Array.from(parser.next(token));
    const { offset, stack } = parser;
    if (stack.length > DEEPEST) {
      return { offset, message: `the file is nested more than ${DEEPEST} levels deep` };
    }
    if (++tokens > MOST_TOKENS) {
      return { offset, message: `the file has more than ${MOST_TOKENS} words, signs and spaces` };
    }
  }
  return null;
}

/**
 * Whether a document's aliases stand for too much, or for themselves. The library's own check
 * searches the whole document for each alias, and counts empty lists as nothing.
 */
export function expandsTooFar(contents: unknown): boolean {
  const anchored = new Map<string, { size: number }>();
  let [aliases, aliased] = [0, 0];

  function sizeOf(node: unknown): number {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (isAlias(node)) {
      const size = anchored.get(node.source)?.size ?? 0;
      aliases++;
      aliased += size;
      return size;
    }
    if (!isNode(node)) return 0;
    // It stays endless for an alias inside the node itself.
    const anchor = { size: Infinity };
    if (node.anchor) anchored.set(node.anchor, anchor);
    const items: unknown[] = isCollection(node) ? node.items : [];
    const characters = isScalar(node) ? (node.source?.length ?? 0) : 0;
    const own = 1 + Math.floor(characters / CHARACTERS_TO_A_VALUE);
    anchor.size = items.reduce((sum: number, item) => sum + sizeOf(item), own);
    return anchor.size;
  }

  sizeOf(contents);
  return aliased > MOST_ALIASED_VALUES || aliases > MOST_ALIASES;
}
