import type { CatalogSettings } from '@twinlake/contracts';
import { schemaFieldOf } from '@twinlake/inputs';
import { LakeError, newWork } from '@twinlake/lake';
import type { SchemaField } from '@twinlake/openlineage';
import { locationOf } from '@twinlake/schema-changes';
import {
  allRows,
  columnType,
  Connection,
  literal,
  QueryError,
  quoted,
  sqlName,
} from '@twinlake/trino';
import type { Signature, TableName } from '@twinlake/trino';
import pMap from 'p-map';
import { CatalogFault, type Catalog, type Listed } from '../catalog.js';

type Result = Awaited<ReturnType<typeof allRows>>;

/** Those of Iceberg, in newer Trinos, and of Hive. */
const VERSION_KEYS = ['current-snapshot-id', 'transient_lastddltime'];
const NESTED = /^(row|array|map)\(/;
/** It steps over quoted texts and names, in which anything may stand. */
const LOCATION = /^ +(?:external_)?location = '((?:[^']|'')*)'|'(?:[^']|'')*'|"(?:[^"]|"")*"/gm;

/** One catalog of a Trino, through its `information_schema`. */
export class TrinoCatalog implements Catalog {
  readonly naming: Catalog['naming'];
  readonly pageSize = 25;
  private readonly server: URL;
  private readonly catalog: string;
  private readonly connection: Connection;

  constructor(
    private readonly chosen: CatalogSettings,
    private readonly signal: AbortSignal,
  ) {
    const { url, user, password } = chosen;
    this.server = new URL(url);
    this.catalog = decodeURIComponent(this.server.pathname.slice(1)).toLowerCase();
    this.naming = { prefix: `${this.catalog}.`, isNested: false, hasViews: true };
    this.connection = new Connection({ url, user: user ?? 'twinlake', password, catalogs: {} });
  }

  /** OpenLineage's integrations always give the port. */
  namespaceOf(): string {
    const { hostname, port, protocol } = this.server;
    return (
      this.chosen.namespace ?? `trino://${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`
    );
  }

  async databases(): Promise<string[]> {
    const rows = await this.about('schemata', 'schema_name', "schema_name <> 'information_schema'");
    return rows.flat();
  }

  async tables(schema: string): Promise<string[]> {
    return (await this.about('tables', 'table_name', `table_schema = ${literal(schema)}`)).flat();
  }

  async describe(schema: string, tables: readonly string[]): Promise<Listed[]> {
    const among = `table_schema = ${literal(schema)} AND table_name IN (${tables.map(literal).join(', ')})`;
    const kinds = await this.about('tables', 'table_name, table_type', among);
    const columns = await this.about(
      'columns',
      'table_name, column_name, data_type',
      `${among} ORDER BY ordinal_position`,
    );
    const read = async ([table = '', kind]: string[]): Promise<Listed[]> => {
      const fields = columns
        .filter(([of]) => of === table)
        .map(([, name = '', type]) => ({ name, type }));
      // Catalogs that share a Metastore list each other's tables, without columns.
      if (fields.length === 0) return [];
      return [await this.listed({ catalog: this.catalog, schema, table }, kind === 'VIEW', fields)];
    };
    return (await pMap(kinds, read, { concurrency: 1 })).flat();
  }

  private async listed(name: TableName, isView: boolean, flat: SchemaField[]): Promise<Listed> {
    const fields = flat.some(({ type = '' }) => NESTED.test(type))
      ? await this.nestedFields(name)
      : flat;
    const listed = {
      name: name.table,
      isView,
      fields: fields ?? [],
      problem: fields
        ? undefined
        : 'Trino gives its nested columns only to a user who may select from it',
    };
    if (isView) return listed;
    const created = await this.attempt(`SHOW CREATE TABLE ${sqlName(name)}`);
    const [, folder] =
      [...String(created?.rows[0]?.[0]).matchAll(LOCATION)].findLast(([, own]) => own) ?? [];
    const properties = propertiesIn(
      await this.attempt(`SELECT * FROM ${sqlName(name, 'properties')}`),
    );
    return {
      ...listed,
      properties,
      version: VERSION_KEYS.some((key) => properties?.[key])
        ? VERSION_KEYS.map((key) => properties?.[key])
        : undefined,
      location: locationOf(folder?.replaceAll("''", "'").replace(/^\//, 'file:/')),
    };
  }

  /** As text, a type does not say where the name of a field ends. This query reads no row. */
  private async nestedFields(name: TableName): Promise<SchemaField[] | undefined> {
    const result = await this.attempt(`SELECT * FROM ${sqlName(name)} LIMIT 0`);
    return result?.columns.map(({ name: column, typeSignature }) =>
      schemaFieldOf({ name: column, type: columnType(typeSignature as Signature, () => true) }),
    );
  }

  private async about(table: string, columns: string, filter: string): Promise<string[][]> {
    const from = `${quoted(this.catalog)}.information_schema.${table}`;
    return (await this.run(`SELECT ${columns} FROM ${from} WHERE ${filter}`)).rows as string[][];
  }

  /** Null if the connector has no such thing, or the user no right to it. */
  private attempt(sql: string): Promise<Result | null> {
    return this.run(sql).catch((fault: unknown) => {
      if (fault instanceof CatalogFault && !fault.isPassing) return null;
      throw fault;
    });
  }

  private run(sql: string): Promise<Result> {
    return allRows(this.connection, { sql }, newWork(this.signal)).catch((fault: unknown) => {
      if (!(fault instanceof LakeError)) throw fault;
      const isBusy =
        !(fault instanceof QueryError) ||
        /UNAVAILABLE|SERVER_|QUEUE_FULL|METASTORE/.test(fault.errorName);
      throw new CatalogFault(`failed. ${fault.message}`, fault.fault === 'unreachable' && isBusy);
    });
  }
}

/** Iceberg and Delta give a row for each property, and Hive a column. */
function propertiesIn(result: Result | null): Listed['properties'] {
  if (!result) return undefined;
  const names = result.columns.map(({ name }) => name);
  const { rows } = result;
  const pairs =
    names.join() === 'key,value' ? rows : names.map((name, at) => [name, rows[0]?.[at]]);
  return Object.fromEntries(pairs) as Listed['properties'];
}
