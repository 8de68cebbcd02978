import { sqlOf, type Field } from './column-types.js';
import { DATE_COLUMN, type Column, type Layout } from './columns.js';
import { PromoteError } from './promote-error.js';
import { identifier, literal } from './spark-sql.js';
import type { Spark } from './spark/open-spark.js';
import { CATALOG } from './spark/spark-settings.js';
import { changesTo, mergeInto, winners } from './versions.js';

interface Merged {
  inserted: number;
  updated: number;
}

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
  async merge(columns: readonly Column[]): Promise<Merged> {
    const before = await this.count(this.name);
    return before === 0 ? this.fill(columns) : this.update(columns, before);
  }

  private async fill(columns: readonly Column[]): Promise<Merged> {
    await this.spark.rows(mergeInto(this.name, `(${winners(columns)})`, columns));
    return { inserted: await this.count(this.name), updated: 0 };
  }

  /** Only changes are offered: a MERGE rewrites each file in which a key matches, even if it changes no row there. */
  private async update(columns: readonly Column[], before: number): Promise<Merged> {
    await this.spark.call('keep', 'changes', changesTo(this.name, columns));
    const changes = await this.count('changes');
    if (changes === 0) return { inserted: 0, updated: 0 };
    await this.spark.rows(mergeInto(this.name, 'changes', columns));
    const inserted = (await this.count(this.name)) - before;
    return { inserted, updated: changes - inserted };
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
