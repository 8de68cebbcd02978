import type { Condition, RowOperation, Selected, SqlDerivation } from '@twinlake/contracts';
import type { Derivation, MatchSource, Star } from '@twinlake/contracts';
import equal from 'fast-deep-equal';
import type { Entry } from '../facts/entry.js';
import { localPart } from '../facts/naming.js';
import { isCalled } from '../facts/run-code.js';
import type { Table } from '../tables/table.js';

/** How a dataset is made from its direct parents, as its SQL and its column lineage tell together. */
export interface Recipe {
  rows: RowOperation;
  /** The one parent whose rows it selects, if that is known. */
  source: Table | null;
  filter: readonly Condition[] | null;
  /** Whether it holds nothing but what the code makes. A table that is appended to does not. */
  isWhole: boolean;
  sql: SqlDerivation | null;
  /** False if the SQL reads another dataset than the source, such as a view that no event shows. */
  isSqlOnSource: boolean;
  lineage: readonly (Selected | Star)[];
  fedBy: NonNullable<Derivation<never>['fedBy']>;
  fedSource: MatchSource;
  /** Whether each run adds all the rows of its source to those that it has. */
  isHistory: boolean;
}

export function recipeOf(table: Table): Recipe | null {
  const { profile } = table;
  if (!profile?.write) return null;
  const { code, sources, laterSources, isAmended } = profile.write;
  const parents = tablesOf(sources);
  if ([...tablesOf(laterSources)].some((other) => !parents.has(other))) return null;

  const { sql, lineage } = code;
  const said = [sql?.rows, lineage?.rows].filter((rows) => rows !== undefined);
  const inSql = sourceInSql(sql, parents);
  // A join with no second table, and none in the SQL: one of the two facets is wrong.
  if (lineage?.rows === 'joined' && inSql && parents.size === 1) return null;
  const rows = said.find(isNotSelection) ?? (said.includes('selected') ? 'selected' : 'unknown');
  const inLineage = lineage?.source?.name.tableAt(lineage.source) ?? null;
  const named = rows === 'selected' ? (inLineage ?? inSql) : null;
  const source = named && named !== table && parents.has(named) ? named : null;
  const isSqlOnSource = source !== null && source === inSql;
  const filter = (isSqlOnSource ? sql?.filter : null) ?? lineage?.filter ?? null;
  return {
    rows,
    source,
    filter,
    isWhole: profile.type === 'view' || (code.replaces && !isAmended && !parents.has(table)),
    sql,
    isSqlOnSource,
    lineage: lineage?.columns ?? [],
    fedBy: lineage?.fedBy ?? sql?.fedBy ?? [],
    fedSource: lineage?.fedBy ? 'column-lineage' : 'sql',
    isHistory: profile.type !== 'view' && code.appends && filter?.length === 0,
  };
}

export function sameRecipe(a: Recipe | null, b: Recipe | null): boolean {
  if (!a || !b) return a === b;
  return a.source === b.source && equal({ ...a, source: null }, { ...b, source: null });
}

export function isNotSelection(rows: RowOperation): boolean {
  return rows !== 'selected' && rows !== 'unknown';
}

export function leavesRowsOut({ recipe }: Table): boolean {
  return !!recipe?.source && recipe.isWhole && !!recipe.filter?.length;
}

function tablesOf(reads: readonly Entry[]): Set<Table> {
  return new Set(reads.flatMap((read) => read.name.tableAt(read) ?? []));
}

function sourceInSql(sql: SqlDerivation | null, parents: ReadonlySet<Table>): Table | null {
  const inSql = sql?.source;
  if (!inSql) return null;
  const [only, another] = [...parents].filter(({ spans }) =>
    spans.some(({ name }) => isCalled(localPart(name), inSql)),
  );
  return another ? null : (only ?? null);
}
