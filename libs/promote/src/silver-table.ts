import { sqlOf, type Field } from './column-types.js';
import { DATE_COLUMN, type Column, type Layout } from './columns.js';
import { PromoteError } from './promote-error.js';
import { identifier, literal } from './spark-sql.js';
import type { Spark } from './spark/open-spark.js';
import { CATALOG } from './spark/spark-settings.js';
import { hashOf, offeredAmong, winners } from './versions.js';

/** The Iceberg table that rows are promoted into. */
export class SilverTable {
  private readonly database: string;
  private readonly name: string;
  private readonly folder: string;

  constructor(
    private readonly spark: Spark,
    { database, name }: { database: string; name: string },
  ) {
    this.database = `${CATALOG}.${identifier(database)}`;
    this.folder = `${database.toLowerCase()}.db`;
    this.name = `${this.database}.${identifier(name)}`;
  }

  /** Null if there is no such table. */
  async fields(): Promise<Field[] | null> {
    if (!(await this.spark.call('exists', this.name))) return null;
    return (await this.spark.call('shape', `SELECT * FROM ${this.name}`)).fields;
  }

  async create({ columns }: Layout): Promise<void> {
    const list = columns.map(({ name, type }) => `${identifier(name)} ${sqlOf(type)}`);
    await this.spark.rows(
      `CREATE NAMESPACE IF NOT EXISTS ${this.database} ${await this.placing()}`,
    );
    await this.spark.rows(
      `CREATE TABLE ${this.name} (${list.join(', ')}, ${DATE_COLUMN} date) USING iceberg`,
    );
  }

  async widen({ additions }: Layout): Promise<void> {
    const list = additions.map(
      ({ path, type }) => `${path.map(identifier).join('.')} ${sqlOf(type)}`,
    );
    if (list.length > 0)
      await this.spark.rows(`ALTER TABLE ${this.name} ADD COLUMNS (${list.join(', ')})`);
  }

  async location(): Promise<string> {
    const lines = await this.spark.rows<{ col_name: string; data_type: string }>(
      `DESCRIBE EXTENDED ${this.name}`,
    );
    return lines.findLast((line) => line.col_name === 'Location')?.data_type ?? '';
  }

  /** One commit, or none if no row would change. */
  async merge(columns: readonly Column[]): Promise<{ inserted: number; updated: number }> {
    const { spark } = this;
    const stored = (column: Column): string => `stored.${identifier(column.name)}`;
    const offered = offeredAmong(columns);
    const keys = columns.filter(({ isKey }) => isKey);
    const isSameKey = keys.map((key) => `${stored(key)} = ${offered(key)}`).join(' AND ');
    const date = `stored.${DATE_COLUMN}`;
    const isNewer = `(${date} IS NULL OR offered.day > ${date}
      OR (offered.day = ${date} AND offered.hash > ${hashOf(columns, stored)}))`;

    const before = await this.count(this.name);
    // A MERGE rewrites each file in which a key matches, even if it changes no row there.
    const news = `SELECT * FROM (${winners(columns)}) AS offered
      LEFT ANTI JOIN ${this.name} AS stored ON ${isSameKey} AND NOT ${isNewer}`;
    if (before > 0) await spark.call('keep', 'changes', news);
    const changes = before > 0 ? await this.count('changes') : null;
    if (changes === 0) return { inserted: 0, updated: 0 };

    const names = [...columns.map(({ name }) => identifier(name)), DATE_COLUMN];
    const values = [...columns.map(offered), 'offered.day'];
    await spark.rows(`
      MERGE INTO ${this.name} AS stored USING ${changes ? 'changes' : `(${winners(columns)})`} AS offered ON ${isSameKey}
      WHEN MATCHED AND ${isNewer} THEN UPDATE SET ${names.map((name, at) => `stored.${name} = ${values[at] ?? ''}`).join(', ')}
      WHEN NOT MATCHED THEN INSERT (${names.join(', ')}) VALUES (${values.join(', ')})`);
    const inserted = (await this.count(this.name)) - before;
    return { inserted, updated: changes ? changes - inserted : 0 };
  }

  /** Without a warehouse, Spark would put a Metastore's new database in its own working folder. */
  private async placing(): Promise<string> {
    if (this.spark.target.warehouse) return '';
    const lines = await this.spark.rows<{ info_name: string; info_value: string }>(
      `DESCRIBE NAMESPACE ${CATALOG}.default`,
    );
    const root = lines.find((line) => line.info_name === 'Location')?.info_value;
    if (!root)
      throw new PromoteError('the Metastore names no warehouse: give one with --warehouse');
    return `LOCATION ${literal(`${root.replace(/\/$/, '')}/${this.folder}`)}`;
  }

  private async count(table: string): Promise<number> {
    const [row] = await this.spark.rows<{ count: number }>(
      `SELECT count(*) AS count FROM ${table}`,
    );
    return row?.count ?? 0;
  }
}
