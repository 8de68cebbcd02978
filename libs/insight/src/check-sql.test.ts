import { DuckDBInstance } from '@duckdb/node-api';
import { expect, it } from 'vitest';
import { checkSql } from './check-sql.js';
import { alignColumns } from './column-rows.js';

const columns = (...names) => names.map((name) => ({ name, type: null }));
const ref = (name, namespace = 'hive://lake') => ({ namespace, name });
const PAIR = { table: ref('s.copy'), keeper: ref('s.all') };

it('counts the missing rows when it is run, whatever the columns are called', async () => {
  const mapping = [{ column: 'n', keeperColumn: 'order', source: 'sql' }];
  const rows = alignColumns(
    columns('a"; drop', 'n'),
    columns('order', 'extra', 'a"; drop'),
    mapping,
  );
  expect(rows.map(({ match }) => match)).toEqual(['name', 'sql', null]);
  const database = await (await DuckDBInstance.create()).connect();
  await database.run(`CREATE SCHEMA s;
    CREATE TABLE s."all" AS FROM (VALUES (1, 0, 'x'), (2, 0, 'y')) t("order", extra, "a""; drop");
    CREATE TABLE s.copy AS FROM (VALUES ('x', 1), ('x', 1), ('y', 2), ('y', 3)) t("a""; drop", n)`);
  expect((await database.runAndReadAll(checkSql(PAIR, rows))).getRowsJS()).toEqual([[2n]]);
});

it('leaves no quoted name alone, where Spark would read it as a text', () => {
  const sql = checkSql(PAIR, alignColumns(columns('order'), columns('order'), []));
  expect(sql.match(/SELECT t\."order"/g)).toHaveLength(2);
});

it('gives nothing that could count 0 for the wrong reason', () => {
  expect(checkSql(PAIR, alignColumns(columns('a', 'b'), columns('a'), []))).toBeNull();
  const namesakes = { table: ref('s.t'), keeper: ref('s.t', 'hive://other') };
  const sql = checkSql(namesakes, alignColumns(columns('a'), columns('a'), []));
  expect(sql).toMatch(/FROM <copy>[^]*FROM <keeper>/);
});
