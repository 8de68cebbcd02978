// Installs Apache Spark with Iceberg and S3 support, and prints its folder, for SPARK_HOME.
// Usage: node install-spark.js [FOLDER]. It needs nothing but Node and tar.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';

const VERSION = '3.5.10';
const PYPI = process.env.PYPI_FILES_URL || 'https://files.pythonhosted.org';
const MAVEN = process.env.MAVEN_REPOSITORY_URL || 'https://repo.maven.apache.org/maven2';

/** The Spark project's own release on PyPI, which holds all of Spark and stays there for good. */
const SPARK = [
  `${PYPI}/packages/ee/b3/fa1d39278276c100ce77856abd1b55f9f2d5f6d763bf712acb4d5db9236a/pyspark-${VERSION}.tar.gz`,
  'a1c89c22bd4ed5954441aa4bfc83227ba6a483a4b216785ee90d02e2a2b57017',
];
const JARS = [
  [
    `${MAVEN}/org/apache/iceberg/iceberg-spark-runtime-3.5_2.12/1.10.1/iceberg-spark-runtime-3.5_2.12-1.10.1.jar`,
    '39ea09e6c03550a300b9d9ab498949836d2d434e441da4c12a943a086e396940',
  ],
  [
    `${MAVEN}/org/apache/hadoop/hadoop-aws/3.3.4/hadoop-aws-3.3.4.jar`,
    '53f9ae03c681a30a50aa17524bd9790ab596b28481858e54efd989a826ed3a4a',
  ],
  [
    `${MAVEN}/com/amazonaws/aws-java-sdk-bundle/1.12.262/aws-java-sdk-bundle-1.12.262.jar`,
    '873fe7cf495126619997bec21c44de5d992544aea7e632fdc77adb1a0915bae5',
  ],
];

async function download([url, sha256], folder) {
  const name = basename(url);
  console.error(`Downloading ${name}`);
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) {
    throw new Error(
      `${name} could not be downloaded. PYPI_FILES_URL and MAVEN_REPOSITORY_URL name mirrors`,
    );
  }
  const hash = createHash('sha256');
  async function* hashed(chunks) {
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  await pipeline(response.body, hashed, createWriteStream(join(folder, name)));
  if (hash.digest('hex') !== sha256) throw new Error(`${name} does not have the expected SHA-256`);
  return join(folder, name);
}

/** The folder appears whole or not at all. */
async function install(home) {
  if ((await readdir(home).catch(() => [])).length > 0) {
    throw new Error(`${home} is not empty, and holds no Spark ${VERSION} from this script`);
  }
  await mkdir(dirname(home), { recursive: true });
  const draft = await mkdtemp(`${home}.`);
  try {
    execFileSync('tar', [
      '-xzf',
      await download(SPARK, draft),
      '-C',
      draft,
      '--strip-components=1',
    ]);
    const spark = join(draft, 'deps');
    await mkdir(join(spark, 'python'));
    await rename(join(draft, 'lib'), join(spark, 'python/lib'));
    for (const name of ['LICENSE', 'NOTICE']) await rename(join(draft, name), join(spark, name));
    for (const jar of JARS) await download(jar, join(spark, 'jars'));
    // Spark's scripts take a folder without this file for a build from source.
    await writeFile(join(spark, 'RELEASE'), `Spark ${VERSION}\n`);
    await rename(spark, home);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

const home = resolve(process.argv[2] ?? '.cache/spark');
const isThere = [`spark-core_2.12-${VERSION}.jar`, ...JARS.map(([url]) => basename(url))].every(
  (jar) => existsSync(join(home, 'jars', jar)),
);
try {
  if (!isThere) await install(home);
  console.log(home);
} catch ({ message }) {
  console.error(`Spark was not installed: ${message}.`);
  process.exitCode = 1;
}
