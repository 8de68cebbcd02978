import { randomUUID } from 'node:crypto';
import { columnsOf, type Write } from './lakes.js';

const EVENT_BYTES = 16_000;
const PRODUCER = 'https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark';
const CATALYST = 'org.apache.spark.sql.catalyst.expressions';

type Dataset = Write['outputs'][0];

function facet(kind: string, body: object) {
  const schema = `https://openlineage.io/spec/facets/1-0-1/${kind}.json#/$defs/${kind}`;
  return { _producer: PRODUCER, _schemaURL: schema, ...body };
}

function pathOf({ name }: Dataset) {
  return { namespace: 's3://lake', name: `warehouse/${name.replace('.', '.db/')}` };
}

/** Spark names a table by its folder, and gives the catalog's name as a symlink. */
function byPath(dataset: Dataset) {
  const { namespace, name, facets } = dataset;
  return {
    ...pathOf(dataset),
    facets: {
      dataSource: facet('DatasourceDatasetFacet', { name: 's3://lake', uri: 's3://lake' }),
      schema: facet('SchemaDatasetFacet', { fields: facets.schema.fields }),
      symlinks: facet('SymlinksDatasetFacet', {
        identifiers: [{ namespace, name, type: 'TABLE' }],
      }),
    },
  };
}

/** A column that the source has is repeated, and any other is computed from one of its columns. */
function codeOf(write: Write, source: Write) {
  const offered = columnsOf(source);
  const picks = columnsOf(write).map((name, at) => ({
    name,
    from: offered.includes(name) ? name : offered[at % offered.length],
  }));
  const lineage = picks.map(({ name, from }) => {
    const subtype = name === from ? 'IDENTITY' : 'TRANSFORMATION';
    const transformations = [{ type: 'DIRECT', subtype, description: '', masking: false }];
    const input = { ...pathOf(source.outputs[0]), field: from, transformations };
    return [name, { inputFields: [input] }];
  });
  const list = picks.map(({ name, from }) => (name === from ? name : `trim(${from}) AS ${name}`));
  const query = `INSERT OVERWRITE TABLE ${write.outputs[0].name} SELECT ${list.join(', ')} FROM ${source.outputs[0].name}`;
  return {
    job: { sql: facet('SQLJobFacet', { query }) },
    output: {
      columnLineage: facet('ColumnLineageDatasetFacet', { fields: Object.fromEntries(lineage) }),
    },
  };
}

function planNode(id: number) {
  const exprId = { 'product-class': `${CATALYST}.ExprId`, id, jvmId: randomUUID() };
  const node = { class: `${CATALYST}.AttributeReference`, 'num-children': 0, name: `c${id}` };
  return { ...node, dataType: 'string', nullable: true, metadata: {}, exprId, qualifier: [] };
}

/**
 * A job of the benchmark lake as Spark reports it: a START and a COMPLETE for each run, with schemas,
 * symlinks, SQL and column lineage. A logical plan fills each event up to 16 KB.
 */
export function sparkJob(write: Write, sources: Write[]): (startMillis: number) => string[] {
  const [dataset] = write.outputs;
  const code = sources[0] && codeOf(write, sources[0]);
  const jobType = facet('JobTypeJobFacet', { processingType: 'BATCH', integration: 'SPARK' });
  const job = { ...write.job, facets: { jobType, ...code?.job } };
  const inputs = sources.map(({ outputs }) => byPath(outputs[0]));
  const output = byPath(dataset);
  const overwrite = facet('LifecycleStateChangeDatasetFacet', {
    lifecycleStateChange: 'OVERWRITE',
  });
  Object.assign(output.facets, { lifecycleStateChange: overwrite, ...code?.output });

  const room = EVENT_BYTES - JSON.stringify([job, inputs, output]).length - 700;
  const nodes = Math.max(0, Math.round(room / JSON.stringify(planNode(10)).length));
  const plan = facet('RunFacet', { plan: Array.from({ length: nodes }, (_, id) => planNode(id)) });
  let { rowCount } = dataset.outputFacets.outputStatistics;

  return (startMillis) => {
    const run = { runId: randomUUID(), facets: { 'spark.logicalPlan': plan } };
    const event = (eventType: string, millis: number, written: object) => {
      const eventTime = new Date(millis).toISOString();
      const outputs = [{ ...output, outputFacets: written }];
      return JSON.stringify({
        eventType,
        eventTime,
        producer: PRODUCER,
        run,
        job,
        inputs,
        outputs,
      });
    };
    const size = { rowCount: ++rowCount, size: rowCount * 100 };
    const outputStatistics = facet('OutputStatisticsOutputDatasetFacet', size);
    return [
      event('START', startMillis, {}),
      event('COMPLETE', startMillis + 900, { outputStatistics }),
    ];
  };
}
