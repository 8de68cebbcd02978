import type { Dice } from '../dice.js';
import { mutateJson } from './json.js';
import { mutateText } from './text.js';

const ODD_NODES = [
  ...['&self [*self]', '&self { a: *self }', '*nowhere', '{ <<: { a: b } }', '{ ? [a] : b }', '~'],
  ...[
    '!!binary aGk=',
    '!!set { a }',
    '!!omap [a: b]',
    '!!timestamp 2024-01-01',
    '!own a',
    '!!int 1',
  ],
  ...[
    '!!pairs [a: b]',
    '{ !!merge <<: a }',
    '"${TOKEN}"',
    '"${EMPTY}"',
    '"${constructor}"',
    '"${"',
  ],
];
const DIRECTIVES = ['%YAML 1.1\n---\n', '%TAG ! tag:a,2000:\n---\n', '---\n---\n', '\ufeff'];

/** A scalar that is a mapping's value or a list's item, in a file that is laid out as JSON. */
const SCALAR = /"[^"\n]*"(?=,?$)/gm;

/** For the flow style, in which JSON's mutations serve too. */
export function mutateFlowYaml(text: string, dice: Dice): string {
  const scalars = [...text.matchAll(SCALAR)];
  if (scalars.length === 0 || !dice.oneIn(3)) return mutateJson(text, dice);
  const { 0: scalar, index } = dice.pick(scalars);
  const node = dice.pick([
    () => dice.pick(ODD_NODES),
    () => dice.pick(ODD_NODES),
    () => `[&one ${scalar}${', *one'.repeat(dice.repeats(6))}]`,
    () => multiplied(scalar, dice.repeats(40), dice.pick([1, 2, 9])),
  ])();
  const head = dice.oneIn(6) ? dice.pick(DIRECTIVES) : '';
  return head + text.slice(0, index) + node + text.slice(index + scalar.length);
}

/** Each level is a list of aliases of the level before. */
function multiplied(scalar: string, levels: number, width: number): string {
  const level = (_: unknown, at: number) => `&n${at + 1} [${Array(width).fill(`*n${at} `).join()}]`;
  return `[&n0 ${scalar}, ${Array.from({ length: levels }, level).join(', ')}]`;
}

/** For the block style, in which lines and their indentation are the structure. */
export function mutateBlockYaml(text: string, dice: Dice): string {
  const lines = text.split('\n');
  const at = dice.below(lines.length);
  const line = lines[at]!;
  const [, key = '', value = line] = /^(.*?(?:: |- ))(.*)$/.exec(line) ?? [];
  const put = dice.pick([
    () => '',
    () => ` ${line}`,
    () => dice.pick(lines),
    () => key + dice.pick(ODD_NODES),
    () => key + mutateText(value, dice),
    () => key + mutateText(value, dice),
    () => `${line}\n${dice.pick(['- ', '? ', 'a: ']).repeat(dice.repeats(3))}a`,
  ])();
  return lines.with(at, put).join('\n');
}
