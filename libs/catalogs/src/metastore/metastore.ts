import type { CatalogSettings, Settings } from '@twinlake/contracts';
import { schemaFieldOf } from '@twinlake/inputs';
import {
  LakeError,
  locationOf,
  newWork,
  openStorage,
  openTable,
  type Storage,
} from '@twinlake/lake';
import { parseJson, Refusal } from '@twinlake/openlineage';
import { hiveTable, ThriftTable } from '@twinlake/schema-changes';
import pMap from 'p-map';
import { CatalogFault, type Catalog, type Listed } from '../catalog.js';
import { sizeIn } from '../iceberg-size.js';
import { callThrift } from './thrift-call.js';
import type { Argument, Struct } from './thrift-values.js';

/** Without this capability, Hive 3 refuses a page that has an insert-only table. */
const INSERT_ONLY_TABLES = 2;
/** A write to one partition of a Hive table changes neither. */
const VERSION_KEYS = ['metadata_location', 'transient_lastDdlTime'];
const LONGEST_CAUSE = 200;

/** A Hive Metastore, with its Hive, Iceberg and Delta tables. */
export class Metastore implements Catalog {
  readonly naming = { prefix: '', isNested: false, hasViews: true };
  readonly pageSize = 100;
  private readonly storage: Storage;

  constructor(
    private readonly chosen: CatalogSettings,
    private readonly settings: Pick<Settings, 'schemaChanges' | 'verify' | 's3'>,
    private readonly signal: AbortSignal,
  ) {
    this.storage = openStorage({ allowed: settings.verify.locations, s3: settings.s3 });
  }

  namespaceOf(database = ''): string {
    const { namespace, url } = this.chosen;
    return (
      namespace ?? hiveTable(this.settings.schemaChanges.metastore, url, database, '').namespace
    );
  }

  async databases(): Promise<string[]> {
    return itemsOf(await this.call('get_all_databases', {}));
  }

  async tables(database: string): Promise<string[]> {
    return itemsOf(await this.call('get_all_tables', { 1: database }));
  }

  async describe(database: string, tables: readonly string[]): Promise<Listed[]> {
    const request = { 1: database, 2: tables, 3: { 1: [INSERT_ONLY_TABLES] } };
    const result = await this.call('get_table_objects_by_name_req', { 1: request });
    const found = itemsOf<Struct>((result['rec'] as Struct | undefined)?.[1]);
    return pMap(found, (table) => this.listed(new ThriftTable(table)), { concurrency: 1 });
  }

  private async listed(table: ThriftTable): Promise<Listed> {
    const { name = '', isView, owner, created, parameters } = table;
    const summary = parseJson(textOf(parameters['current-snapshot-summary']));
    const listed: Listed = {
      name,
      isView,
      owner,
      createdAt: created,
      properties: parameters,
      version: [created, ...VERSION_KEYS.map((key) => parameters[key])],
      fields: [],
      location: table.location(),
      size: summary.ok ? sizeIn(summary.value) : undefined,
    };
    try {
      const fields = table.fields();
      const isDelta = textOf(parameters['spark.sql.sources.provider']).toLowerCase() === 'delta';
      return isDelta ? await this.withDeltaLog(listed) : { ...listed, fields };
    } catch (fault) {
      if (fault instanceof Refusal) return { ...listed, problem: fault.reason };
      if (!(fault instanceof LakeError)) throw fault;
      const advice = fault.fault === 'forbidden' ? ' Add it to verify.locations.' : '';
      const problem = `its columns are in its Delta log. ${fault.message}.${advice}`;
      return { ...listed, properties: undefined, version: undefined, problem };
    }
  }

  /** Whatever columns the Metastore has of a Delta table are not kept up to date. */
  private async withDeltaLog(listed: Listed): Promise<Listed> {
    const location = listed.location && locationOf(listed.location);
    if (!location) throw new LakeError('unsupported', 'Only local disk and S3 are read directly');
    const { id, fields, properties } = await openTable(
      location,
      this.storage,
      newWork(this.signal),
    );
    return {
      ...listed,
      version: [id],
      fields: fields.map(schemaFieldOf),
      properties: { ...listed.properties, ...properties },
    };
  }

  private async call(method: string, given: Argument): Promise<Record<string, unknown>> {
    const { 0: result, ...thrown } = await callThrift(
      new URL(this.chosen.url),
      method,
      given,
      this.signal,
    );
    if (result) return result;
    const message = textOf((Object.values(thrown)[0]?.['rec'] as Struct | undefined)?.[1]?.['str']);
    throw new CatalogFault(
      `refused ${method} (${message.split('\n', 1).join().slice(0, LONGEST_CAUSE)})`,
    );
  }
}

/** A list that is absent must not pass for an empty one. */
function itemsOf<Item>(field: Record<string, unknown> | undefined): Item[] {
  const list = field?.['lst'];
  if (!Array.isArray(list)) throw new CatalogFault('does not answer as a Metastore');
  return list.slice(2) as Item[];
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}
