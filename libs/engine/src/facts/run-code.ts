import type { Derivation, SqlDerivation, SqlName, TableRef } from '@twinlake/contracts';
import type { Entry } from './entry.js';
import type { Mention, Run } from './run.js';

/** What a run's code says of one output. */
export interface Code {
  sql: SqlDerivation | null;
  lineage: Derivation<Entry> | null;
  /** Whether the output then held only what this run made. */
  replaces: boolean;
  /** Whether it is a batch run that adds to what is there. A streaming one takes each row once. */
  appends: boolean;
}

export function codeOf(run: Run, output: Mention, read: (table: TableRef) => Entry): Code | null {
  const statement = statementFor(run, output);
  // To delete rows does not change how the others were made.
  const isDeletion =
    statement &&
    rewritesItself(statement) &&
    statement.columns.every((column) => 'except' in column);
  const sql = isDeletion ? null : statement;
  const { derivation } = output;
  if (!sql && !derivation) return null;
  const load = sql?.load ?? (output.effect === 'replace' ? 'replace' : null);
  return {
    sql,
    lineage: derivation
      ? { ...derivation, source: derivation.source && read(derivation.source) }
      : null,
    replaces: load === 'replace' && !run.streaming,
    appends: load === 'append' && run.executed && !run.streaming,
  };
}

/** Whether the run deletes or updates the output's rows in place, so that a copy may outlive them. */
export function edits(run: Run, output: Mention): boolean {
  const sql = statementFor(run, output);
  if (!sql?.target) return false;
  const isUpdate = sql.load === null && sql.rows === 'unknown' && sql.columns.length > 0;
  return isUpdate || rewritesItself(sql);
}

function rewritesItself({ load, source, target }: SqlDerivation): boolean {
  return load === 'replace' && source !== null && String(source) === String(target);
}

/** A lone statement is about a lone output, whatever each is called. */
function statementFor({ sql = [], outputs }: Run, output: Mention): SqlDerivation | null {
  if (sql.length === 0) return null;
  if (sql.length === 1 && outputs.size === 1) return sql[0] ?? null;
  const aliases = [...output.claims.values()].flatMap((claim) =>
    claim.kind === 'alias' ? claim.alias : [],
  );
  const [only, another] = sql.filter(
    ({ target }) => target && [output.table, ...aliases].some(({ name }) => isCalled(name, target)),
  );
  return another ? null : (only ?? null);
}

/** Either side may leave out the catalog or the schema. A path ends in `db.db/table` or `db/table`. */
export function isCalled(name: string, inSql: SqlName): boolean {
  const plain = name.toLowerCase().replace(/[`"]/g, '');
  const ours = partsOf(plain.replace(/\.db\//g, '/'));
  const theirs = inSql.flatMap((part) => partsOf(part.replace(/\.db\//g, '/')));
  const shared = Math.min(ours.length, theirs.length);
  return shared > 0 && String(ours.slice(-shared)) === String(theirs.slice(-shared));
}

function partsOf(name: string): string[] {
  return name.split(/[./]/).filter(Boolean);
}
