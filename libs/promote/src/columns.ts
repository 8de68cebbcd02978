import { folded, sizeOf, widened, type Addition, type Field } from './column-types.js';
import { PromoteError } from './promote-error.js';

/** The date of the partition that a row came from, without which a backfill would undo newer rows. */
export const DATE_COLUMN = '_partition_date';

const MOST_FIELDS = 5000;
const NAMES_SHOWN = 20;
/** Iceberg keeps the others for its own columns. */
const RESERVED = new RegExp(
  `^(|${DATE_COLUMN}|_(file|pos|deleted|spec_id|partition|row_id|last_updated_sequence_number))$`,
  'i',
);

export interface Column extends Field {
  /** The names that it has in the JSON. */
  spellings: string[];
  isKey: boolean;
}

export interface Layout {
  /** The table's, once the additions are made, without the date. */
  columns: Column[];
  additions: Addition[];
}

export interface Sources {
  established: readonly Field[];
  /** Types for columns that the table does not have yet. */
  declared: readonly Field[];
  inferred: readonly Field[];
}

export function layOut(
  { established, declared, inferred }: Sources,
  key: readonly string[],
): Layout {
  const spellings = new Map<string, Set<string>>();
  for (const { name } of inferred) {
    const column = columnName(name).toLowerCase();
    spellings.set(column, (spellings.get(column) ?? new Set<string>()).add(name));
  }
  const named = (fields: readonly Field[]): Field[] =>
    fields.map(({ name, type }) => ({ name: columnName(name), type }));
  const seen = widened(named(declared), folded(named(inferred)), () => undefined);
  const additions: Addition[] = [];
  const own = established.filter(({ name }) => name !== DATE_COLUMN);
  const fields = widened(own, seen, (addition) => additions.push(addition));
  if (sizeOf({ type: 'struct', fields }) > MOST_FIELDS) {
    throw new PromoteError(`the table would have more than ${MOST_FIELDS} fields`, [
      "If an object's keys are data, give its column a type: --type 'NAME=map<string,string>'",
    ]);
  }
  if (own.length === established.length) additions.push({ path: [DATE_COLUMN], type: 'date' });

  const keys = new Set(key.map((name) => columnName(name).toLowerCase()));
  const columns = fields.map((field) => ({
    ...field,
    // Its own name too: a field that has only empty values is not among the inferred.
    spellings: [...new Set(spellings.get(field.name.toLowerCase())).add(field.name)]
      .sort()
      .reverse(),
    isKey: keys.has(field.name.toLowerCase()),
  }));
  const typed = new Set([...own, ...named(declared)].map(({ name }) => name.toLowerCase()));
  for (const name of keys) requireKey(name, columns, typed.has(name));
  return { columns, additions };
}

function columnName(name: string): string {
  return RESERVED.test(name) ? `${name}_` : name;
}

function requireKey(key: string, columns: readonly Column[], isTyped: boolean): void {
  const column = columns.find(({ name }) => name.toLowerCase() === key);
  if (column?.type === 'double' && !isTyped) {
    throw new PromoteError(
      `the key ${key} has values with a decimal point, and as doubles, long keys would merge`,
      [`Give it a type: --type ${key}=bigint, or --type ${key}=string`],
    );
  }
  if (typeof column?.type === 'string') return;
  if (column)
    throw new PromoteError(`the key ${key} holds objects or lists, and not single values`);
  if (columns.length === 0) {
    throw new PromoteError(
      'no line is a JSON object with a value: the files must hold one object on each line',
    );
  }
  const names = columns.slice(0, NAMES_SHOWN).map(({ name }) => name);
  throw new PromoteError(`no row has a value for the key ${key}`, [
    `The columns are ${names.join(', ')}${columns.length > names.length ? ' and more' : ''}.`,
  ]);
}
