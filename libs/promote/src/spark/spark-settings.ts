import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { PromoteSettings, S3Settings } from '@twinlake/contracts';

/** What Spark calls the catalog that holds the table. */
export const CATALOG = 'twinlake';

export type Target = { warehouse: string | null; metastore: string | null };
type Properties = Record<string, string>;

/** The statements count on these. */
const FIXED: Properties = {
  'spark.sql.caseSensitive': 'true',
  'spark.sql.variable.substitute': 'false',
  'spark.sql.parser.escapedStringLiterals': 'false',
  'spark.sql.session.timeZone': 'UTC',
  'spark.sql.mapKeyDedupPolicy': 'LAST_WIN',
  'spark.sql.json.enablePartialResults': 'false',
  'spark.sql.files.ignoreCorruptFiles': 'false',
  'spark.sql.files.ignoreMissingFiles': 'false',
};

const LOCAL: Properties = {
  'spark.driver.bindAddress': '127.0.0.1',
  'spark.driver.host': '127.0.0.1',
  'spark.driver.defaultJavaOptions': '-XX:+UseParallelGC',
  'spark.ui.enabled': 'false',
  'spark.sql.shuffle.partitions': String(4 * availableParallelism()),
};

export function isLocal({ master }: PromoteSettings): boolean {
  return /^local(\[|$)/.test(master);
}

/** A path in Hadoop's terms. Without its scheme, a cluster would look for a local one in HDFS. */
export function hadoopPath(location: string): string {
  return /^[a-z][a-z\d+.-]*:\//i.test(location) ? location : `file:${resolve(location)}`;
}

export function sparkSettings(
  promote: PromoteSettings,
  target: Target,
  s3: S3Settings,
): Properties {
  const catalog = `spark.sql.catalog.${CATALOG}`;
  return {
    'spark.app.name': 'twinlake_promote',
    'spark.driver.memory': '2g',
    // What is cached is read only twice.
    'spark.sql.inMemoryColumnarStorage.compressed': 'false',
    'spark.ui.showConsoleProgress': 'false',
    'spark.sql.extensions': 'org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions',
    [catalog]: 'org.apache.iceberg.spark.SparkCatalog',
    [`${catalog}.type`]: target.metastore ? 'hive' : 'hadoop',
    ...(target.metastore && { [`${catalog}.uri`]: target.metastore }),
    ...(target.warehouse && { [`${catalog}.warehouse`]: hadoopPath(target.warehouse) }),
    ...(isLocal(promote) && LOCAL),
    ...s3Settings(s3),
    ...promote.conf,
    ...FIXED,
  };
}

function s3Settings({ endpoint, region, pathStyle, credentials }: S3Settings): Properties {
  const { AWS_ENDPOINT_URL_S3, AWS_ENDPOINT_URL } = process.env;
  const address = endpoint ?? AWS_ENDPOINT_URL_S3 ?? AWS_ENDPOINT_URL;
  const s3a = 'spark.hadoop.fs.s3a';
  return {
    'spark.hadoop.fs.s3.impl': 'org.apache.hadoop.fs.s3a.S3AFileSystem',
    [`${s3a}.path.style.access`]: String(pathStyle ?? Boolean(address)),
    ...(address && { [`${s3a}.endpoint`]: address }),
    ...(region && { [`${s3a}.endpoint.region`]: region }),
    ...(credentials && {
      [`${s3a}.access.key`]: credentials.accessKeyId,
      [`${s3a}.secret.key`]: credentials.secretAccessKey,
    }),
  };
}

/** Only what must be known before the driver starts. The rest may be secret, and goes over the socket. */
export function launchOptions(master: string, settings: Properties): string[] {
  const early = Object.entries(settings).filter(([key]) =>
    /^spark\.(driver\.(memory|extra|default)|jars|kerberos|pyspark)/.test(key),
  );
  return [
    '--master',
    master,
    '--deploy-mode',
    'client',
    ...early.flatMap((pair) => ['--conf', pair.join('=')]),
  ];
}
