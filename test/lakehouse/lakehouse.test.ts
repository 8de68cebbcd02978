import { describe } from 'vitest';
import { jarsOf } from '../infra/jars.js';
import { seaweedProgram } from '../infra/programs.js';
import { airflowPython, dbtPython } from '../infra/python.js';
import { sparkEnv } from '../infra/spark.js';
import { describeWithCluster, describeWithNeeds } from '../support/cluster.js';
import { batchSuite } from './batch-suite.js';
import { crawlSuite } from './crawl-suite.js';
import { useLakehouse } from './lakehouse.js';
import { lineageSuite } from './lineage-suite.js';
import { silverSuite } from './silver-suite.js';

const JARS = ['spark-job', 'iceberg-rest', 'hdfs'].map((name) => () => jarsOf(name));

// The suites share one file, since Trino takes a minute to start.
describeWithNeeds(
  'a lakehouse',
  [sparkEnv, seaweedProgram, airflowPython, dbtPython, ...JARS],
  () => {
    const lake = useLakehouse();
    describe('from Bronze to Silver', () => silverSuite(lake));
    describe('crawled', () => crawlSuite(lake));
    describeWithCluster('with lineage through Kafka', (cluster) => lineageSuite(lake, cluster));
    describeWithCluster('in batches', (cluster) => batchSuite(lake, cluster));
  },
);
