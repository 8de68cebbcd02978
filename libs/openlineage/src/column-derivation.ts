import {
  LIMITS,
  type Condition,
  type Derivation,
  type RowOperation,
  type Selected,
  type TableRef,
} from '@twinlake/contracts';
import { isDeleted, keyword, type Facet } from './facet.js';
import { isStorable, keyOf, tableOf } from './names.js';
import { reportsIndirect } from './producer.js';
import { isRecord } from './refusal.js';

/** The dataset whose column lineage is read. */
export interface Subject {
  /** Its own names, under which a merge lists it as a source. */
  names: readonly TableRef[];
  /** Its leaf paths, if the same mention declares them. */
  columns: readonly string[] | null;
  /** Whether the event's producer reports filters, joins and groups wherever it reports IDENTITY. */
  reportsIndirect: boolean;
}

/** Those that make a column's value, and those that decide which rows there are. */
const OF_VALUES = new Set(['CONDITIONAL', 'WINDOW']);
const OF_ROWS = new Set(['FILTER', 'JOIN', 'GROUP_BY', 'SORT']);

/** What column lineage says of how a dataset is made. Undefined if it says nothing. */
export function readDerivation(facet: Facet, subject: Subject): Derivation<TableRef> | undefined {
  if (isDeleted(facet)) return undefined;
  const tally = new Tally(subject);
  if (isRecord(facet.fields)) {
    for (const [name, field] of Object.entries(facet.fields)) {
      if (isRecord(field)) tally.addField(name, field);
    }
  }
  for (const input of recordsOf(facet.dataset)) tally.addDependency(input);
  return tally.derivation(reportsIndirect(facet._producer));
}

/** What one input does to one field's value. */
type Use = 'identity' | 'computed' | 'unstated';

class Tally {
  private readonly own: Set<string>;
  /** One object for each table, so that tables compare by identity. */
  private readonly tables = new Map<string, TableRef>();
  /** Most inputs name the dataset that the one before them named. */
  private last: { named: TableRef; table: TableRef | null } | null = null;
  /** The tables that give values, and not only decide rows. */
  private readonly suppliers = new Set<TableRef>();
  /** For each INDIRECT subtype, the fields that it names. */
  private readonly indirect = new Map<string, Map<TableRef, Set<string>>>();
  private readonly columns: Selected[] = [];
  /** The columns whose one input has another name. */
  private readonly renamed: { name: string; from: string }[] = [];
  private readonly seen = {
    typed: false,
    legacy: false,
    aggregate: false,
    self: false,
    part: false,
  };
  private supplied = 0;
  private suppliedBySeveral = 0;

  constructor(private readonly subject: Subject) {
    this.own = new Set(subject.names.map(keyOf));
  }

  addField(name: string, field: Facet): void {
    const legacy = keyword(field.transformationType);
    const inputs: { table: TableRef; field: string | null }[] = [];
    const kinds = new Set<Use>();
    let [aggregates, isWindowed] = [legacy.startsWith('AGGREGAT'), false];

    for (const input of recordsOf(field.inputFields)) {
      const table = this.tableOf(input);
      if (!table) continue;
      const steps = recordsOf(input.transformations);
      let use: Use | null = steps.length > 0 ? null : useOfLegacy(legacy);
      for (const step of steps) {
        const subtype = keyword(step.subtype);
        const isIndirect = keyword(step.type) === 'INDIRECT';
        if (isIndirect && !OF_VALUES.has(subtype)) this.noteIndirect(subtype, table, input);
        else if (use !== 'computed') use = useOfStep(step, subtype, legacy);
        aggregates ||= subtype === 'AGGREGATION';
        isWindowed ||= subtype === 'WINDOW';
        this.seen.typed ||= !isIndirect && subtype !== '';
      }
      if (!use) continue;
      kinds.add(use);
      inputs.push({ table, field: pathOf(input.field) });
      this.suppliers.add(table);
      this.seen.legacy ||= steps.length === 0 && use !== 'unstated';
    }
    this.seen.aggregate ||= aggregates && !isWindowed;

    const [first] = inputs;
    const hasOtherTables = inputs.some(({ table }) => table !== first?.table);
    const hasOthers = hasOtherTables || inputs.some((input) => input.field !== first?.field);
    if (first) this.supplied++;
    if (hasOtherTables) this.suppliedBySeveral++;

    const path = pathOf(name);
    if (path === null) return;
    const from = first?.field;
    if (from && from !== path && !hasOthers) this.renamed.push({ name: path, from });
    if (kinds.has('computed') || hasOthers) {
      this.columns.push({ name: path, from: null, digest: null });
    } else if (from && !kinds.has('unstated')) {
      this.columns.push({ name: path, from, digest: null });
    }
  }

  addDependency(input: Facet): void {
    const table = this.tableOf(input);
    if (!table) return;
    const steps = recordsOf(input.transformations);
    if (steps.length === 0) this.noteIndirect('', table, input);
    for (const step of steps) this.noteIndirect(keyword(step.subtype), table, input);
  }

  derivation(isKnownProducer: boolean): Derivation<TableRef> | undefined {
    const rows = this.rows();
    const [source] = this.suppliers;
    const isSelection = rows === 'selected' || rows === 'unknown';
    const stated = new Set(isSelection ? this.columns.map(({ name }) => name) : []);
    const fedBy = this.renamed.filter(({ name }) => !stated.has(name));
    const fed = fedBy.length > 0 ? { fedBy } : null;
    if (rows === 'selected' && source) {
      const filter = this.filter(source, isKnownProducer);
      return { rows, source, columns: this.columns, filter, ...fed };
    }
    if (!isSelection) return { rows, source: null, columns: [], filter: null, ...fed };
    const columns = this.columns.filter(({ from }) => from === null);
    if (columns.length === 0 && !fed) return undefined;
    return { rows, source: null, columns, filter: null, ...fed };
  }

  private rows(): RowOperation {
    const { typed, legacy, aggregate, self } = this.seen;
    if (aggregate || (this.indirect.has('GROUP_BY') && !this.isDistinct())) return 'aggregated';
    // A merge joins its source to the table itself.
    const joins = this.indirect.get('JOIN');
    if (joins && (!self || [...joins.keys()].some((table) => !this.suppliers.has(table)))) {
      return 'joined';
    }
    if (this.suppliers.size > 1)
      return this.suppliedBySeveral * 2 > this.supplied ? 'united' : 'joined';
    return this.suppliers.size === 1 && (typed || legacy) ? 'selected' : 'unknown';
  }

  /** Spark plans DISTINCT as a grouping by every column. Only a schema shows that no `count(*)` is beside them. */
  private isDistinct(): boolean {
    const keys = new Set(
      [...(this.indirect.get('GROUP_BY')?.values() ?? [])].flatMap((set) => [...set]),
    );
    const names = new Set(this.columns.map(({ name }) => name));
    const repeated = new Set(this.columns.map(({ from }) => from));
    return (
      repeated.size === keys.size &&
      [...keys].every((key) => repeated.has(key)) &&
      this.subject.columns?.every(
        (leaf) => names.has(leaf) || names.has(leaf.split('.')[0] ?? ''),
      ) === true
    );
  }

  private filter(source: TableRef, isKnownProducer: boolean): Condition[] | null {
    const { typed, self, part } = this.seen;
    const filtering = this.indirect.get('FILTER');
    if (filtering || self || part || this.indirect.has('GROUP_BY')) {
      const columns = [...(filtering ?? [])].flatMap(([table, fields]) =>
        table === source ? [...fields] : [],
      );
      return [{ kind: 'other', columns: [...new Set(columns)].sort(), digest: null }];
    }
    const isUnderstood = [...this.indirect.keys()].every((subtype) => OF_ROWS.has(subtype));
    return typed && isUnderstood && (isKnownProducer || this.subject.reportsIndirect) ? [] : null;
  }

  private noteIndirect(subtype: string, table: TableRef, input: Facet): void {
    const byTable = this.indirect.get(subtype) ?? new Map<TableRef, Set<string>>();
    const fields = byTable.get(table) ?? new Set<string>();
    const path = pathOf(input.field);
    if (path !== null) fields.add(path);
    this.indirect.set(subtype, byTable.set(table, fields));
  }

  /** Null for an entry that names no dataset, or the subject itself. */
  private tableOf({ namespace, name }: Facet): TableRef | null {
    if (typeof namespace !== 'string' || typeof name !== 'string' || name.trim() === '')
      return null;
    const { last } = this;
    if (last?.named.name === name && last.named.namespace === namespace) return last.table;
    const named = { namespace, name };
    const whole = tableOf(named);
    const key = keyOf(whole);
    const table = this.tables.get(key) ?? whole;
    this.tables.set(key, table);
    const isSelf = this.own.has(key);
    this.seen.self ||= isSelf;
    this.seen.part ||= table.name !== name;
    this.last = { named, table: isSelf ? null : table };
    return this.last.table;
  }
}

function useOfStep(step: Facet, subtype: string, legacy: string): Use {
  if (step.masking === true || legacy === 'MASKED') return 'computed';
  if (subtype === '') return useOfLegacy(legacy);
  return subtype === 'IDENTITY' ? 'identity' : 'computed';
}

/** The older, field-level member. It is free text, of which the specification defines two values. */
function useOfLegacy(type: string): Use {
  if (type === 'IDENTITY') return 'identity';
  return /^(MASK|AGGREGAT|TRANSFORM)/.test(type) ? 'computed' : 'unstated';
}

function recordsOf(list: unknown): Facet[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

function pathOf(name: unknown): string | null {
  const isName = typeof name === 'string' && name !== '' && name.length <= LIMITS.nameLength;
  return isName && isStorable(name) ? name.toLowerCase() : null;
}
