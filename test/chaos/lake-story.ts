import { Dice } from './dice.js';
import { completion, declaration, drop, type Happening, rename } from './happenings.js';

const BEGINNING = Date.parse('2025-01-01T00:00:00Z') * 1000;
const SECOND = 1_000_000;
const FIELDS = ['id', 'amount', 'currency', 'status', 'country', 'channel'];
/** Only the newest tables change, so that events which bear on each other meet the same faults. */
const LIVELY_TABLES = 40;

const WEIGHTS = { table: 3, copy: 8, schemaChange: 4, drop: 4, rename: 3, rerun: 18 };
type Kind = keyof typeof WEIGHTS;

interface Table {
  name: string;
  columns: string[];
  isDropped: boolean;
  writer?: { job: string; source: Table };
}

/** An endless, repeatable history of a lake. No name is used for two tables. */
export class LakeStory {
  readonly told: Happening[] = [];
  readonly counts: Partial<Record<Kind, number>> = {};
  private readonly dice: Dice;
  private readonly live: Table[] = [];
  private readonly byName = new Map<string, Table>();

  constructor(seed: number) {
    this.dice = new Dice(seed, 'story');
  }

  next(): Happening {
    const at = BEGINNING + this.told.length * SECOND;
    const table: Table | undefined = this.dice.pick(this.lively());
    const wanted = table ? this.dice.weighted(WEIGHTS) : 'table';
    const canRerun = table?.writer?.source.isDropped === false;
    const kind = wanted === 'rerun' && !canRerun ? 'schemaChange' : wanted;
    const happening = table && kind !== 'table' ? this.change(kind, table, at) : this.create(at);
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
    this.told.push(happening);
    return happening;
  }

  /** The name that a table has now, or had last. */
  presentName(name: string): string {
    return this.byName.get(name)?.name ?? name;
  }

  private lively(): (Table | undefined)[] {
    return this.live.length > 0 ? this.live.slice(-LIVELY_TABLES) : [undefined];
  }

  private create(at: number): Happening {
    return declaration(at, this.add(FIELDS.map((field) => `f${this.told.length}_${field}`)));
  }

  private change(kind: Exclude<Kind, 'table'>, table: Table, at: number): Happening {
    switch (kind) {
      case 'copy': {
        const leftOut = table.columns.length > 4 ? this.dice.between(0, 1) : 0;
        const copy = this.add(table.columns.slice(leftOut));
        copy.writer = { job: `job_${this.told.length}`, source: table };
        return this.change('rerun', copy, at);
      }
      case 'rerun': {
        const { job, source } = table.writer!;
        return completion(at, { job, source: source.name, output: table });
      }
      case 'schemaChange':
        table.columns =
          table.columns.length > 5
            ? table.columns.slice(0, -1)
            : [...table.columns, `added_${this.told.length}`];
        return declaration(at, table);
      case 'drop':
        table.isDropped = true;
        this.live.splice(this.live.indexOf(table), 1);
        return drop(at, table.name);
      case 'rename': {
        const from = table.name;
        this.christen(table);
        return rename(at, from, table.name);
      }
    }
  }

  private add(columns: string[]): Table {
    const table = { name: '', columns, isDropped: false };
    this.christen(table);
    this.live.push(table);
    return table;
  }

  private christen(table: Table): void {
    table.name = `shop.t${this.told.length}`;
    this.byName.set(table.name, table);
  }
}
