import { isAlias, isCollection, isNode, isPair, Lexer, Parser } from 'yaml';

/** The deepest setting is five levels down. */
const DEEPEST = 64;
const MOST_TOKENS = 500_000;
const MOST_ALIASES = 10_000;
const MOST_ALIASED_CHARACTERS = 1_000_000;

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
  let aliases = 0;

  function addedBy(node: unknown): number {
    if (isPair(node)) return addedBy(node.key) + addedBy(node.value);
    if (isAlias(node)) {
      aliases++;
      return anchored.get(node.source)?.size ?? 0;
    }
    if (!isNode(node)) return 0;
    // It stays endless for an alias inside the node itself.
    const anchor = { size: Infinity };
    if (node.anchor) anchored.set(node.anchor, anchor);
    const items: unknown[] = isCollection(node) ? node.items : [];
    const added = items.reduce((sum: number, item) => sum + addedBy(item), 0);
    const [start = 0, end = 0] = node.range ?? [];
    anchor.size = 1 + end - start + added;
    return added;
  }

  return addedBy(contents) > MOST_ALIASED_CHARACTERS || aliases > MOST_ALIASES;
}
