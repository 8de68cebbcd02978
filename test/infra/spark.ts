import { execFile, spawnSync } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inCache, inCheckout } from './checkout.js';
import { LOOPBACK } from './free-port.js';
import { trinoPrefix } from './programs.js';
import { Unavailable } from './unavailable.js';

/** What the project's own script installs. */
export function sparkHome(): string {
  const script = inCheckout('scripts/install-spark.js');
  const { status, stderr } = spawnSync(process.execPath, [script, inCache('spark')], {
    encoding: 'utf8',
  });
  if (status !== 0) throw new Unavailable(stderr);
  return inCache('spark');
}

/** This Spark does not run on Java 23 or later, and Trino comes with 17. */
export function sparkEnv(): NodeJS.ProcessEnv {
  return {
    SPARK_HOME: sparkHome(),
    JAVA_HOME: join(trinoPrefix(), 'lib/jvm'),
    SPARK_LOCAL_IP: LOOPBACK,
  };
}

const JOB = `
import json, sys
from pyspark.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
rows = [[list(row) for row in spark.sql(sql).collect()] for sql in json.load(open("statements.json"))]
json.dump(rows, open("rows.json", "w"), default=str)
spark.stop()
`;

/** Runs statements as a user's own Spark job would, and gives the rows of each. */
export async function sparkJob(
  statements: string[],
  conf: Record<string, string>,
  jars: string[] = [],
) {
  const cwd = await mkdtemp(join(tmpdir(), 'twinlake-job-'));
  const all = {
    'spark.ui.enabled': 'false',
    'spark.driver.host': LOOPBACK,
    'spark.driver.memory': '2g',
    'spark.driver.extraClassPath': jars.join(':'),
    'spark.sql.shuffle.partitions': '8',
    'spark.sql.session.timeZone': 'UTC',
    'spark.sql.extensions': 'org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions',
    ...conf,
  };
  const options = Object.entries(all).flatMap((pair) => ['--conf', pair.join('=')]);
  try {
    await writeFile(join(cwd, 'job.py'), JOB);
    await writeFile(join(cwd, 'statements.json'), JSON.stringify(statements));
    await promisify(execFile)(join(sparkHome(), 'bin/spark-submit'), [...options, 'job.py'], {
      cwd,
      maxBuffer: 2 ** 28,
      env: { ...process.env, ...sparkEnv() },
    }).catch(({ stdout }) => {
      throw new Error(`The Spark job failed: ${stdout.slice(0, 3000)}`);
    });
    return JSON.parse(await readFile(join(cwd, 'rows.json'), 'utf8')) as unknown[][][];
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

export function icebergCatalog(
  name: string,
  { metastore, warehouse }: { metastore?: string; warehouse: string },
) {
  const key = `spark.sql.catalog.${name}`;
  return {
    [key]: 'org.apache.iceberg.spark.SparkCatalog',
    [`${key}.type`]: metastore ? 'hive' : 'hadoop',
    [`${key}.warehouse`]: warehouse,
    ...(metastore && { [`${key}.uri`]: metastore }),
  };
}
