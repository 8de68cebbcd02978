import type { TableRef } from '@twinlake/contracts';
import { Refusal, isRecord, keyword, within, type SchemaField } from '@twinlake/openlineage';
import { embeddedObject, numberOf } from '../members.js';
import type { Message } from '../notice.js';
import { HiveTypes } from './hive-type.js';
import { locationOf } from './location.js';
import { readSparkSchema } from './spark-schema.js';

/** The numbers of the fields in `hive_metastore.thrift`, which are the same in Hive 2, 3 and 4. */
const TABLE = {
  name: 1,
  database: 2,
  owner: 3,
  createTime: 4,
  storage: 7,
  partitionKeys: 8,
  parameters: 9,
  type: 12,
};
const STORAGE = { columns: 1, location: 2, serde: 7 };
const SERDE = { parameters: 3 };
const COLUMN = { name: 1, type: 2 };

/** A metastore's `Table` in Thrift's JSON protocol, where a field is `"1": {"str": "orders"}`. */
export class ThriftTable {
  readonly database: string | undefined;
  readonly name: string | undefined;
  readonly owner: string | undefined;
  readonly isView: boolean;
  /** Milliseconds since 1970, or 0 if unknown. */
  readonly created: number;
  readonly parameters: Message;
  private readonly table: Message;
  private readonly storage: unknown;

  constructor(json: unknown) {
    this.table = embeddedObject(json);
    if (!isRecord(this.table[TABLE.name])) {
      throw new Refusal('is not a table in Thrift JSON: it has no field "1"');
    }
    this.database = textOf(this.table, TABLE.database);
    this.name = textOf(this.table, TABLE.name);
    this.owner = textOf(this.table, TABLE.owner);
    this.isView = keyword(textOf(this.table, TABLE.type)).endsWith('VIEW');
    this.created = numberOf(valueOf(this.table, TABLE.createTime, 'i32')) * 1000 || 0;
    this.storage = valueOf(this.table, TABLE.storage, 'rec');
    this.parameters = mapOf(this.table, TABLE.parameters);
  }

  /** Spark keeps the folder of a data source table in the `path` option. */
  location(): TableRef | undefined {
    if (this.isView) return undefined;
    const { path } = mapOf(valueOf(this.storage, STORAGE.serde, 'rec'), SERDE.parameters);
    const isSparks = 'spark.sql.sources.provider' in this.parameters && typeof path === 'string';
    return locationOf(isSparks ? path : textOf(this.storage, STORAGE.location));
  }

  /**
   * Empty if the columns are kept elsewhere, as Delta's and Avro's may be. Spark's copy of the
   * schema goes stale when Hive alters the table, so it only replaces Spark's dummy column.
   */
  fields(): SchemaField[] {
    const columns = listOf(this.storage, STORAGE.columns);
    if (columns.length === 0 || isDummy(columns)) return readSparkSchema(this.parameters);

    const types = new HiveTypes();
    const all = columns.concat(listOf(this.table, TABLE.partitionKeys));
    return within('columns', () =>
      all.map((column, index) => within(index, () => fieldOf(column, types))),
    );
  }
}

function fieldOf(column: unknown, types: HiveTypes): SchemaField {
  const name = textOf(column, COLUMN.name);
  if (name === undefined) throw new Refusal('has no name');
  return types.fieldOf(name, textOf(column, COLUMN.type) ?? '');
}

function isDummy(columns: unknown[]): boolean {
  const [column] = columns;
  const isCol = textOf(column, COLUMN.name) === 'col';
  return columns.length === 1 && isCol && textOf(column, COLUMN.type) === 'array<string>';
}

function valueOf(struct: unknown, id: number, type: string): unknown {
  const field = isRecord(struct) ? struct[id] : undefined;
  return isRecord(field) ? field[type] : undefined;
}

function textOf(struct: unknown, id: number): string | undefined {
  const text = valueOf(struct, id, 'str');
  return typeof text === 'string' ? text.trim() || undefined : undefined;
}

/** A list is `[type, length, ...items]`. */
function listOf(struct: unknown, id: number): unknown[] {
  const list = valueOf(struct, id, 'lst') ?? ['rec', 0];
  if (!Array.isArray(list) || numberOf(list[1]) !== list.length - 2) {
    throw new Refusal('has a list of columns that does not match its stated length');
  }
  return list.slice(2);
}

/** A map is `[key type, value type, size, entries]`. */
function mapOf(struct: unknown, id: number): Message {
  const map = valueOf(struct, id, 'map');
  return Array.isArray(map) && isRecord(map[3]) ? map[3] : {};
}
