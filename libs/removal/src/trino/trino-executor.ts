import type { OpenTable } from '@twinlake/checks';
import type { RemovalSettings, TableRef, TrinoSettings } from '@twinlake/contracts';
import { LakeError, type Work } from '@twinlake/lake';
import { allRows, Catalogs, Connection, displayName, QueryError, quoted } from '@twinlake/trino';
import { literal, sqlName, type TableName, type TrinoTable } from '@twinlake/trino';
import type { Executor, Place } from '../executor.js';
import { isPath } from '../names.js';
import { attempting, Postponed, Refused } from '../setbacks.js';
import { isIceberg, refuseBorrowedHistory } from './borrowed-history.js';
import { refuseTenants, tablesIn } from './tenants.js';

/** Renames and drops as `removal.trino`'s user. All else that it asks, it asks as the verifier's. */
export class TrinoExecutor implements Executor {
  readonly kind = 'trino';
  readonly engine = 'trino';
  private readonly catalogs: Catalogs;
  private readonly listed: readonly string[];
  private readonly reader: Connection;
  private readonly writer: Connection;

  constructor(verify: TrinoSettings, user: NonNullable<RemovalSettings['trino']>) {
    this.catalogs = new Catalogs(verify.catalogs);
    const listed = Object.values(verify.catalogs).flat();
    this.listed = [...new Set(listed.map((catalog) => catalog.toLowerCase()))];
    this.reader = new Connection(verify);
    this.writer = new Connection({ ...verify, ...user });
  }

  /** With its catalog, so that no other catalog's table of the same name can ever be meant. */
  locate(table: OpenTable, names: readonly TableRef[]): Promise<TableRef> {
    const { name } = (table as TrinoTable).source;
    const parts = [name.catalog, name.schema, name.table];
    const full = parts.map((part) => (part.includes('.') ? `"${part}"` : part)).join('.');
    const original = names
      .map(({ namespace }) => ({ namespace, name: full }))
      .find((ref) => this.catalogs.candidates([ref]).some((one) => sqlName(one) === sqlName(name)));
    return original
      ? Promise.resolve(original)
      : Promise.reject(new Refused(`${displayName(name)} cannot be named without doubt`));
  }

  aside(ref: TableRef, tag: string): TableRef | null {
    if (isPath(ref)) return null;
    return { ...ref, name: ref.name.trim().replace(/[`"]?$/, (quote) => `_${tag}${quote}`) };
  }

  homeOf(table: OpenTable): string {
    const { folder } = table as TrinoTable;
    if (folder === null) throw new Refused('Trino does not show where its files are kept');
    return folder;
  }

  /** A drop deletes the table's whole folder, and every file that it lists elsewhere. */
  async survey(table: OpenTable, work: Work): Promise<void> {
    const [outside] = table.borrows;
    if (outside !== undefined) {
      throw new Refused(`It has files outside its folder, in ${outside}, which a drop may delete`);
    }
    const own = table as TrinoTable;
    const look = async (): Promise<void> => {
      await refuseBorrowedHistory(own, this.homeOf(table), work);
      const tables = await tablesIn(this.reader, this.listed, work);
      await refuseTenants(own, this.homeOf(table), tables, work);
    };
    await attempting('What else its folder holds cannot be told', look());
  }

  /** A job that still runs makes the table again, and by default in the folder that is about to go. */
  async lastLook(table: OpenTable, { original }: Place, work: Work): Promise<void> {
    const tables = this.listed.map((catalog) => ({ ...this.nameOf(original), catalog }));
    const look = refuseTenants(table as TrinoTable, this.homeOf(table), tables, work);
    await attempting('What else its folder holds cannot be told', look);
  }

  async exists(ref: TableRef, work: Work): Promise<boolean> {
    const { catalog, schema, table } = this.nameOf(ref);
    const sql =
      `SELECT 1 FROM ${quoted(catalog)}.information_schema.tables ` +
      `WHERE table_schema = ${literal(schema)} AND table_name = ${literal(table)}`;
    try {
      return (await allRows(this.reader, { sql }, work)).rows.length > 0;
    } catch (fault) {
      if (!(fault instanceof LakeError)) throw fault;
      throw new Postponed(`${ref.name} cannot be looked for: ${fault.message}`);
    }
  }

  async move(from: TableRef, to: TableRef, work: Work): Promise<void> {
    // Trino refuses this too. Asking first gives a note that says what to do.
    if (await this.exists(to, work)) {
      throw new Postponed(`Another table is named ${to.name}, so the table stays at ${from.name}`);
    }
    const [source, target] = [sqlName(this.nameOf(from)), sqlName(this.nameOf(to))];
    await this.execute('rename', `ALTER TABLE ${source} RENAME TO ${target}`, work);
  }

  drop(ref: TableRef, work: Work): Promise<void> {
    return this.execute('drop', `DROP TABLE ${sqlName(this.nameOf(ref))}`, work);
  }

  clearUp(): Promise<void> {
    return Promise.resolve();
  }

  leftBehind(_place: Place, table: OpenTable | null): string | null {
    const own = table as TrinoTable | null;
    if (own && isIceberg(own)) return null;
    const where = own?.folder ? ` in ${own.folder}` : '';
    return `If it was an external Hive or Delta table, its files are still there${where}`;
  }

  private async execute(what: string, sql: string, work: Work): Promise<void> {
    try {
      await allRows(this.writer, { sql }, work);
    } catch (fault) {
      if (!(fault instanceof LakeError)) throw fault;
      const isFinal =
        fault.fault === 'forbidden' ||
        (fault instanceof QueryError && fault.fault === 'unsupported');
      throw new (isFinal ? Refused : Postponed)(`The ${what} failed: ${fault.message}`);
    }
  }

  private nameOf(ref: TableRef): TableName {
    const [name, another] = this.catalogs.candidates([ref]);
    if (!name || another) throw new Postponed(`verify.trino.catalogs does not cover ${ref.name}`);
    return name;
  }
}
