import type { TableRef } from '@twinlake/contracts';
import type { Random } from './random.js';

export const NAMESPACE = 'hive://lake';

/** When a lake begins that must be the same on every day. */
export const FIXED_START = Date.UTC(2025, 0, 1);

const PRODUCER = 'urn:twinlake:lake-generator';
const SPEC = 'https://openlineage.io/spec';
const BYTES_PER_VALUE = 6;

const TYPES_BY_SUFFIX: readonly [RegExp, string][] = [
  [/_at$/, 'timestamp'],
  [/(day|date)$/, 'date'],
  [/(id|count)$/, 'bigint'],
  [/(amount|price|rate|fee|score|km)$/, 'decimal(18,2)'],
];

export interface Table {
  name: string;
  columns: readonly string[];
  owner: string;
  domain?: string;
  rows: number;
  view?: boolean;
  /** The statement that its job runs. */
  sql?: string;
  /** The path by which Spark names the table. Its catalog name is then a symlink. */
  location?: TableRef;
}

/** A generated lake, and the duplicates that were put in it. */
export interface GeneratedLake {
  events: object[];
  planted: { table: string; keeper: string }[];
}

/** Writes down what happens in a lake as OpenLineage events, one second apart. */
export class EventLog {
  readonly events: object[] = [];
  private seconds = 0;

  constructor(
    private readonly random: Random,
    private readonly startMillis: number,
  ) {}

  /** A run that overwrites the table from its sources. */
  write(
    table: Table,
    sources: readonly Table[],
    eventType: 'COMPLETE' | 'FAIL' = 'COMPLETE',
  ): void {
    this.run(eventType, `build_${table.name}`, sources, [written(table)], table.sql);
  }

  /** A run that only reads, such as a dashboard's refresh. */
  read(job: string, sources: readonly Table[]): void {
    this.run('COMPLETE', job, sources, []);
  }

  drop({ name }: Table): void {
    const facets = { lifecycleStateChange: lifecycle('DROP') };
    this.run('COMPLETE', `drop_${name}`, [], [{ namespace: NAMESPACE, name, facets }]);
  }

  /** The events since the last call, which it then no longer holds. */
  take(): object[] {
    return this.events.splice(0);
  }

  private run(
    eventType: string,
    job: string,
    sources: readonly Table[],
    outputs: object[],
    query?: string,
  ): void {
    const code = query && { facets: { sql: facet('1-1-0/SQLJobFacet', { query }) } };
    this.events.push({
      eventType,
      eventTime: new Date(this.startMillis + this.seconds++ * 1000).toISOString(),
      producer: PRODUCER,
      schemaURL: `${SPEC}/2-0-2/OpenLineage.json#/$defs/RunEvent`,
      run: { runId: this.random.uuid() },
      job: { namespace: 'airflow', name: job, ...code },
      inputs: sources.map(({ name }) => ({ namespace: NAMESPACE, name })),
      outputs,
    });
  }
}

function written({ name, columns, owner, domain, rows, view, location }: Table): object {
  const catalogName = { namespace: NAMESPACE, name };
  const facets: Record<string, object> = {
    schema: facet('1-1-1/SchemaDatasetFacet', { fields: columns.map(field) }),
    ownership: facet('1-0-1/OwnershipDatasetFacet', { owners: [{ name: owner }] }),
  };
  if (domain) {
    facets.tags = facet('1-0-0/TagsDatasetFacet', { tags: [{ key: 'domain', value: domain }] });
  }
  if (view) {
    facets.datasetType = facet('1-0-0/DatasetTypeDatasetFacet', { datasetType: 'VIEW' });
    return { ...catalogName, facets };
  }

  facets.lifecycleStateChange = lifecycle('OVERWRITE');
  if (location) {
    const identifiers = [{ ...catalogName, type: 'TABLE' }];
    facets.symlinks = facet('1-0-1/SymlinksDatasetFacet', { identifiers });
  }
  const size = { rowCount: rows, size: rows * columns.length * BYTES_PER_VALUE };
  const outputStatistics = facet('1-0-2/OutputStatisticsOutputDatasetFacet', size);
  return { ...(location ?? catalogName), facets, outputFacets: { outputStatistics } };
}

function field(name: string): object {
  const type = TYPES_BY_SUFFIX.find(([suffix]) => suffix.test(name))?.[1] ?? 'string';
  return { name, type };
}

function lifecycle(lifecycleStateChange: string): object {
  return facet('1-0-1/LifecycleStateChangeDatasetFacet', { lifecycleStateChange });
}

function facet(schema: string, body: object): object {
  return { _producer: PRODUCER, _schemaURL: `${SPEC}/facets/${schema}.json`, ...body };
}
