import type { Files } from '../case.js';

const SCRIPTS = {
  spark: [
    "INSERT OVERWRITE TABLE a.b PARTITION (day = '2024-03-15') SELECT id, CAST(total AS decimal(10, 2)) AS total, named_struct('a', s.x) AS s FROM orders LATERAL VIEW explode(items) t AS item WHERE (id IN (1, 2) AND NOT (day BETWEEN DATE '2024-01-01' AND current_date()))",
    'MERGE INTO t USING (SELECT * FROM (SELECT id, max(a) AS a FROM s GROUP BY 1) x) s ON (t.id = s.id) WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT (id, a) VALUES (s.id, s.a)',
  ],
  bigquery: [
    'CREATE OR REPLACE TABLE `p.d.t` AS (SELECT * EXCEPT (a) REPLACE (lower(b) AS b), STRUCT(x.a AS a, x.b) AS x FROM (SELECT * FROM `p.d.s`), UNNEST(items) AS i QUALIFY row_number() OVER (PARTITION BY id ORDER BY at DESC) = 1)',
  ],
  trino: [
    "CREATE TABLE t (a, b) AS WITH c (a, b) AS (SELECT a, b FROM s WHERE (a > -1.5e3 OR b IS NULL)), d AS (SELECT c.* FROM c LEFT JOIN (SELECT * FROM u) u USING (a)) (SELECT * FROM d) UNION ALL (SELECT a, CASE WHEN (b LIKE 'x%') THEN coalesce(b, 'y') END FROM c) LIMIT 10",
  ],
  postgres: [
    'BEGIN; CREATE TEMP TABLE x AS (SELECT DISTINCT a::text, "B" FROM s WHERE EXISTS (SELECT 1 FROM u)); DELETE FROM t WHERE (a = 1); INSERT INTO t (a, b) (SELECT * FROM x); ALTER TABLE t RENAME TO u; DROP TABLE x; COMMIT',
  ],
};

export const sqlSeeds = (): Files[] =>
  Object.entries(SCRIPTS).flatMap(([dialect, scripts]) =>
    scripts.map((sql) => ({ sql: Buffer.from(sql), dialect: Buffer.from(dialect) })),
  );
