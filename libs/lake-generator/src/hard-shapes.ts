import { EventLog, FIXED_START, type Table } from './event-log.js';
import { Random } from './random.js';
import { COLUMN_NAMES } from './vocabulary.js';

/** A lake that tempts an engine to work on every pair of tables, or of columns. */
export interface HardShape {
  name: string;
  /** Events that arrive together. */
  batch: number;
  /** `times` multiplies the input. The last event changes the table on which the most rests. */
  events(times: number): Iterable<object>;
}

type Write = [table: Table, sources: Table[]];

const COMMON = COLUMN_NAMES.slice(0, 20);

function table(name: string, columns: readonly string[]): Table {
  return { name: `sales.${name}`, columns, owner: 'team:sales', rows: 1000 };
}

function numbered(count: number, stem = 'measure'): string[] {
  return Array.from({ length: count }, (_, index) => `${stem}_${index}`);
}

function widened(original: Table): Write {
  return [{ ...original, columns: [...original.columns, 'added'] }, []];
}

function* underOneParent(size: number, parentColumns: readonly string[]): Iterable<Write> {
  const parent = table('parent', parentColumns);
  yield [parent, []];
  for (let index = 0; index < size; index++) yield [table(`tenant_${index}`, COMMON), [parent]];
  yield widened(parent);
}

function* aroundHub(size: number): Iterable<Write> {
  const random = new Random(1);
  const hub = table('hub', COMMON);
  yield [hub, []];
  for (let index = 0; index < size; index++) {
    const own = Array.from({ length: 6 }, () => random.pickSkewed(COLUMN_NAMES));
    yield [table(`reader_${index}`, [...new Set([...COMMON.slice(0, 2), ...own])]), [hub]];
  }
  yield widened(hub);
}

function* chain(size: number, columnsAt: (depth: number) => readonly string[]): Iterable<Write> {
  const root = table('step_0', columnsAt(0));
  let last = root;
  yield [root, []];
  for (let depth = 1; depth < size; depth++) {
    const next = table(`step_${depth}`, columnsAt(depth));
    yield [next, [last]];
    last = next;
  }
  yield widened(root);
}

/** The columns grow with the square of the length. */
function nested(times: number): Iterable<Write> {
  const all = numbered(Math.round(1000 * Math.sqrt(times)));
  return chain(all.length, (depth) => all.slice(0, all.length - depth));
}

/** Of each source there is a copy, a projection, a respelt copy and a child with other columns. */
function* wide(width: number): Iterable<Write> {
  const sources = [0, 1, 2, 3].map((index) =>
    table(`wide_${index}`, numbered(width - 1, `m${index}`)),
  );
  for (const source of sources) {
    const { columns } = source;
    const variants = [
      columns,
      columns.filter((_, place) => place % 4 > 0),
      columns.map((name) => name.replace('_', '__')),
      numbered(columns.length, `${source.name.at(-1) ?? ''}x`),
    ];
    yield [source, []];
    for (const [index, own] of variants.entries()) {
      yield [{ ...source, name: `${source.name}_${index}`, columns: own }, [source]];
    }
  }
  yield* sources.slice(0, 1).map(widened);
}

/** A copy that has its keeper's columns after one event, and one more after the next. */
function* flipping(flips: number): Iterable<Write> {
  const keeper = table('keeper', COMMON);
  const copy = table('copy', COMMON);
  yield [keeper, []];
  for (let index = 0; index < flips; index++) yield [index % 2 ? copy : widened(copy)[0], [keeper]];
  yield widened(keeper);
}

function shape(name: string, batch: number, writes: (times: number) => Iterable<Write>): HardShape {
  function* events(times: number): Iterable<object> {
    const log = new EventLog(new Random(1), FIXED_START);
    for (const [written, sources] of writes(times)) {
      log.write(written, sources);
      yield* log.take();
    }
  }
  return { name, batch, events };
}

export const HARD_SHAPES: readonly HardShape[] = [
  shape('50,000 tables of one schema under one parent', 100, (times) =>
    underOneParent(50_000 * times, COLUMN_NAMES.slice(20, 40)),
  ),
  shape('50,000 copies of one parent', 100, (times) => underOneParent(50_000 * times, COMMON)),
  shape('A hub with 100,000 readers', 100, (times) => aroundHub(100_000 * times)),
  shape('A chain of 10,000 copies', 100, (times) => chain(10_000 * times, () => COMMON)),
  shape('A chain of 1,000 nested schemas', 10, nested),
  shape('20 tables of 10,000 columns', 1, (times) => wide(10_000 * times)),
  shape('A schema that flips 10,000 times', 1, (times) => flipping(10_000 * times)),
];
