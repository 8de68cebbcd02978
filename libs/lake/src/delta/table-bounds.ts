import { BoundsBuilder, type FileBounds } from '../bounds/bounds-builder.js';
import { compareValues } from '../bounds/compare-values.js';
import { childrenOf, type Field, type Value } from '../column-type.js';
import type { ColumnBounds } from '../snapshot.js';
import type { Metadata } from './actions.js';
import type { FileStatistics } from './file-statistics.js';
import { physicalName, type DeltaSchema } from './schema.js';
import { SHORTEST_CUT } from './stated-string.js';
import { rangeOf, type Range, type StatedColumn } from './stated-value.js';

export interface StatedFile {
  rows: number;
  deletedRows: number;
  statistics: FileStatistics;
  constants: ReadonlyMap<string, Value | null>;
}

interface Counts {
  rows: number;
  deleted: number;
  nulls: number | null;
}

/** Folds the log's statistics and partition values into what is certain about each column. */
export class TableBounds {
  private readonly stored = new Map<string, LeafBounds[]>();
  private readonly partitioned = new Map<string, LeafBounds[]>();
  private readonly leaves: LeafBounds[];
  private files = 0;

  constructor(schema: DeltaSchema, partitionFields: readonly Field[], metadata: Metadata) {
    const configured = Number(
      metadata.configuration?.['delta.dataSkippingStringPrefixLength'] ?? NaN,
    );
    const shortestCut = configured < SHORTEST_CUT ? configured : SHORTEST_CUT;
    const leavesUnder = (field: Field, above: readonly Field[]): LeafBounds[] => {
      const { type } = field;
      const path = [...above, field];
      if (type.kind === 'struct') return type.fields.flatMap((child) => leavesUnder(child, path));
      if (type.kind === 'unsupported' || childrenOf(type).length > 0) return [];
      return [new LeafBounds(path, { type, onceFloat: schema.onceFloat.has(field), shortestCut })];
    };
    const partitioning = new Set(partitionFields);
    this.leaves = schema.fields.flatMap((field) => {
      const leaves = leavesUnder(field, []);
      if (partitioning.has(field)) this.partitioned.set(field.name, leaves);
      else this.stored.set(physicalName(field), leaves);
      return leaves;
    });
  }

  /** Visits only the columns that the file speaks of, which in a wide table are few. */
  add(file: StatedFile): void {
    const live = file.rows - file.deletedRows;
    if (live === 0) return;
    this.files++;
    for (const [name, value] of file.constants) {
      for (const leaf of this.partitioned.get(name) ?? []) leaf.addConstant(value, live);
    }
    for (const name of file.statistics.columns) {
      for (const leaf of this.stored.get(name) ?? []) leaf.addStated(file);
    }
  }

  build(): ColumnBounds[] {
    return this.leaves.map((leaf) => leaf.build(this.files));
  }
}

/**
 * Delta states most extremes only roughly. The far end of the range in which one lies is an outer
 * bound, and the near end is one that some value reaches, so each has a builder of its own.
 */
class LeafBounds {
  private readonly outer: BoundsBuilder;
  private readonly inner: BoundsBuilder;
  private readonly physicalPath: string[];
  private files = 0;

  constructor(
    fields: readonly Field[],
    private readonly column: StatedColumn,
  ) {
    const path = fields.map((field) => field.name);
    this.outer = new BoundsBuilder(path, column.type);
    this.inner = new BoundsBuilder(path, column.type);
    this.physicalPath = fields.map(physicalName);
  }

  addConstant(value: Value | null, rows: number): void {
    const range = value === null ? {} : { atLeast: value, atMost: value };
    this.add({ rows, deleted: 0, nulls: value === null ? rows : 0 }, range, range, true);
  }

  addStated({ rows, deletedRows, statistics }: StatedFile): void {
    const tight = statistics.tight && deletedRows === 0;
    const stated = statistics.nulls(this.physicalPath) ?? null;
    // Otherwise a count may be from before or after the deletes, and only these two hold either way.
    const nulls = tight || stated === 0 || stated === rows ? stated : null;
    const minimum = rangeOf(statistics.minimum(this.physicalPath), 'minimum', this.column);
    const maximum = rangeOf(statistics.maximum(this.physicalPath), 'maximum', this.column);
    this.add({ rows, deleted: deletedRows, nulls }, minimum, maximum, tight);
  }

  build(files: number): ColumnBounds {
    // One file of which nothing is known stands for all that did not speak of the column.
    if (this.files < files) this.outer.add(fileBounds({ rows: 1, deleted: 0, nulls: null }, false));
    const { someAtOrBelow, someAtOrAbove } = this.inner.build();
    return {
      ...this.outer.build(),
      ...(someAtOrBelow !== undefined && { someAtOrBelow }),
      ...(someAtOrAbove !== undefined && { someAtOrAbove }),
    };
  }

  private add(counts: Counts, minimum: Range, maximum: Range, tight: boolean): void {
    this.files++;
    const lower = minimum.atLeast;
    const upper = maximum.atMost;
    this.outer.add(fileBounds(counts, false, lower, upper));
    const crossed = lower !== undefined && upper !== undefined && compareValues(lower, upper) > 0;
    if (!tight || crossed) return;
    // One at a time, as the near ends of two rough bounds may well cross.
    this.inner.add(fileBounds(counts, true, minimum.atMost, undefined));
    this.inner.add(fileBounds(counts, true, undefined, maximum.atLeast));
  }
}

function fileBounds(counts: Counts, reached: boolean, lower?: Value, upper?: Value): FileBounds {
  const { rows, deleted, nulls } = counts;
  const deletedRows = { atLeast: deleted, atMost: deleted };
  return { rows, deletedRows, nulls, lower, upper, lowerIsValue: reached, upperIsValue: reached };
}
