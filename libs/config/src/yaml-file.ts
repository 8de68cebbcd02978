import {
  type Document,
  type ErrorCode,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  type Scalar,
  visit,
  type YAMLMap,
} from 'yaml';
import type { Problem } from './config-error.js';
import { excessOf, expandsTooFar } from './yaml-limits.js';

const QUOTE_IT = 'put quotes around a value that holds ${NAME} or ": ", or starts with * ! & @ %';

/** The parser's own messages quote the file, and so could show a token. */
const SYNTAX_FAULTS: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'a backslash in double quotes starts an escape; use single quotes',
  BAD_INDENT: 'the indentation is uneven, or a bracket is not closed',
  BLOCK_AS_IMPLICIT_KEY: `the indentation is uneven, or quotes are missing: ${QUOTE_IT}`,
  MISSING_CHAR: `a quote, comma, colon or space is missing; ${QUOTE_IT}`,
  MULTILINE_IMPLICIT_KEY: 'a key needs a colon and a space after it',
  MULTIPLE_DOCS: 'the file holds more than one document',
  TAB_AS_INDENT: 'indent with spaces, not tabs',
};

/** What copying from a web page or a chat leaves on a line. */
const PASTING_FAULTS: readonly [RegExp, string][] = [
  [/^```/, 'remove the Markdown fence'],
  [/\u00a0/, 'replace the non-breaking space with a plain one'],
];

const VARIABLE = /\$\{(?:([A-Za-z_]\w*)\})?/g;

/** A YAML file with its `${NAME}` variables filled in, which knows the line of each key. */
export class YamlFile {
  readonly problems: Problem[] = [];
  /** Every scalar is a string, or undefined if it is empty. Unset while there are problems. */
  readonly value: unknown;

  private readonly lines = new LineCounter();
  private readonly keys = new Map<YAMLMap, Map<unknown, Pair>>();
  private readonly document: Document;

  constructor(
    text: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    // YAML counts a lone CR as a line break. The parser does not, and a comment would swallow it.
    const source = text.replace(/\r\n?/g, '\n');
    const excess = excessOf(source);
    if (excess) {
      const line = source.slice(0, excess.offset).split('\n').length;
      this.problems.push({ line, message: excess.message });
    }
    // Without implicit types a token such as 0123 stays text, and a number reads the same whether
    // it is written out or comes from a variable.
    this.document = parseDocument(excess ? '' : source, {
      schema: 'failsafe',
      customTags: ['null'],
      stringKeys: true,
      // The parser would compare each key with all before it, and quote the line of each fault.
      uniqueKeys: false,
      prettyErrors: false,
      lineCounter: this.lines,
      logLevel: 'error',
    });
    this.checkSyntax(source);
    if (this.problems.length === 0) this.resolveNodes();
    if (this.problems.length === 0) this.value = this.expand();
  }

  /** The line of the deepest key or item on the path that the file has. */
  lineOf(path: readonly PropertyKey[]): number | null {
    const { contents } = this.document;
    for (let depth = path.length; depth > 0; depth--) {
      const steps = path.slice(0, depth - 1);
      const parent = steps.reduce<unknown>((at, step) => this.childOf(at, step)?.value, contents);
      const node = this.childOf(parent, path[depth - 1])?.key;
      if (isNode(node)) return this.lineOfNode(node);
    }
    return null;
  }

  /** Reports the first fault only, as the later ones mostly follow from it. */
  private checkSyntax(source: string): void {
    const fault = this.document.errors[0] ?? this.document.warnings[0];
    if (!fault) return;
    const { line } = this.lines.linePos(fault.pos[0]);
    const text = source.split('\n')[line - 1] ?? '';
    const cause =
      PASTING_FAULTS.find(([pattern]) => pattern.test(text))?.[1] ??
      SYNTAX_FAULTS[fault.code] ??
      `check the indentation, and ${QUOTE_IT}`;
    this.problems.push({ line, message: `not valid YAML: ${cause}` });
  }

  private resolveNodes(): void {
    const anchors = new Set<string | undefined>();
    visit(this.document, {
      Alias: (_, alias) => {
        if (anchors.has(alias.source)) return;
        this.report(alias, 'put quotes around a value that starts with *');
      },
      Collection: (_, collection) => {
        anchors.add(collection.anchor);
        if (isMap(collection)) this.indexKeys(collection);
      },
      Scalar: (position, scalar) => {
        anchors.add(scalar.anchor);
        if (position === 'key') this.checkKey(scalar);
        else scalar.value = this.substitute(scalar);
      },
    });
  }

  private indexKeys(map: YAMLMap): void {
    const pairs = new Map<unknown, Pair>();
    for (const pair of map.items) {
      const { key } = pair;
      if (!isScalar(key)) continue;
      if (pairs.has(key.value)) this.report(key, 'not valid YAML: this key is given twice');
      pairs.set(key.value, pair);
    }
    this.keys.set(map, pairs);
  }

  /** A list's item stands for its own key. */
  private childOf(parent: unknown, step: unknown): { key: unknown; value: unknown } | undefined {
    if (isMap(parent)) return this.keys.get(parent)?.get(step);
    const item = isSeq(parent) && typeof step === 'number' ? parent.items[step] : undefined;
    return { key: item, value: item };
  }

  private checkKey(key: Scalar): void {
    const name = String(key.value);
    if (name === '__proto__') this.report(key, '"__proto__" cannot be a key');
    if (name.includes('${')) this.report(key, 'a variable can stand in a value, but not in a key');
  }

  private substitute(scalar: Scalar): string | undefined {
    if (typeof scalar.value !== 'string') return undefined;
    return scalar.value.replace(VARIABLE, (_, name: string | undefined) => {
      if (name === undefined) {
        this.report(scalar, 'write a variable as ${NAME}, with only letters, digits and _');
        return '';
      }
      const value = Object.hasOwn(this.env, name) ? this.env[name] : undefined;
      if (value === undefined) this.report(scalar, `the environment variable ${name} is not set`);
      return value ?? '';
    });
  }

  private expand(): unknown {
    if (!expandsTooFar(this.document.contents)) return this.document.toJS({ maxAliasCount: -1 });
    this.problems.push({ line: null, message: 'its YAML aliases expand to too many values' });
    return undefined;
  }

  private report(node: Node, message: string): void {
    this.problems.push({ line: this.lineOfNode(node), message });
  }

  private lineOfNode(node: Node): number | null {
    return node.range ? this.lines.linePos(node.range[0]).line : null;
  }
}
