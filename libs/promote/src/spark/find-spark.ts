import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { PromoteError } from '../promote-error.js';

/** The newest Iceberg that was current for each Spark. Only that of 3.5 is tested. */
const ICEBERG: Readonly<Record<string, string>> = {
  '3.5': '1.10.1',
  '4.0': '1.10.1',
  '4.1': '1.11.0',
};

/** The path of `spark-submit`. `installer` is the script that would fetch one. */
export function findSpark({ SPARK_HOME, PATH = '' }: NodeJS.ProcessEnv, installer: string): string {
  const folders = SPARK_HOME ? [join(SPARK_HOME, 'bin')] : PATH.split(delimiter).filter(Boolean);
  const found = folders.map((folder) => join(folder, 'spark-submit')).find(existsSync);
  if (found) return found;
  throw new PromoteError(
    SPARK_HOME
      ? `Spark was not found: SPARK_HOME is ${SPARK_HOME}, which has no bin/spark-submit`
      : 'Spark was not found: SPARK_HOME is not set, and spark-submit is not on PATH',
    [
      'Install it with Iceberg (it needs Java 17 and Python 3), and try again:',
      `  export SPARK_HOME="$(node ${JSON.stringify(installer)} ~/spark)"`,
    ],
  );
}

/** Iceberg's Maven coordinates for a Spark. It refuses a Spark that `promote` cannot use. */
export function icebergFor(versions: {
  spark: string;
  scala: string;
  hasIceberg: boolean;
}): string | null {
  const [spark = '', scala = ''] = [versions.spark, versions.scala].map((text) =>
    text.split('.', 2).join('.'),
  );
  if (Number(spark) < 3.5)
    throw new PromoteError(`Spark ${spark} is too old: promote needs 3.5 or later`);
  if (versions.hasIceberg) return null;
  const iceberg = ICEBERG[spark];
  if (iceberg) return `org.apache.iceberg:iceberg-spark-runtime-${spark}_${scala}:${iceberg}`;
  throw new PromoteError(
    `Spark ${spark} has no Iceberg: put its iceberg-spark-runtime in Spark's jars folder`,
  );
}
