import type { Mapping, MatchSource } from '@twinlake/contracts';
import type { TableShape } from '@twinlake/contracts/console';

type Column = TableShape['columns'][number];

export interface ColumnRow {
  column: Column | null;
  keeperColumn: Column | null;
  /** Null for a column that only one of the two has. */
  match: MatchSource | 'name' | null;
}

/** The table's columns in order, each beside its match, and then those that only the keeper has. */
export function alignColumns(
  columns: readonly Column[],
  keeperColumns: readonly Column[],
  mapping: Mapping,
): ColumnRow[] {
  const renames = new Map(mapping.map((rename) => [rename.column, rename]));
  const unmatched = new Map(keeperColumns.map((column) => [column.name, column]));
  const rows = columns.map((column): ColumnRow => {
    const { keeperColumn: name = column.name, source = 'name' } = renames.get(column.name) ?? {};
    const keeperColumn = unmatched.get(name) ?? null;
    unmatched.delete(name);
    return { column, keeperColumn, match: keeperColumn && source };
  });
  for (const keeperColumn of unmatched.values())
    rows.push({ column: null, keeperColumn, match: null });
  return rows;
}
