import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance, type DuckDBConnection } from '@duckdb/node-api';
import { folderOf } from './folder.js';

let duckDb: Promise<DuckDBConnection> | undefined;

/** Writes a query's rows as Parquet, with the options of DuckDB's COPY, and counts them. */
export async function writeParquet(path: string, query: string, options: string): Promise<number> {
  const connection = await (duckDb ??= DuckDBInstance.create().then((db) => db.connect()));
  const copy = `COPY (${query}) TO '${path}' (FORMAT parquet, ${options})`;
  return (await connection.run(copy)).rowsChanged;
}

export async function parquetOf(query: string, options: string): Promise<Buffer> {
  const path = join(folderOf({}), 'rows.parquet');
  await writeParquet(path, query, options);
  return readFileSync(path);
}
