/** OpenLineage 2-0-2, for code that writes events. It names the facets that Twinlake reads. */

export interface Facet {
  _producer: string;
  _schemaURL: string;
  _deleted?: boolean;
}

export interface Named {
  namespace: string;
  name: string;
}

export interface SchemaField {
  name: string;
  type?: string;
  description?: string;
  fields?: SchemaField[];
}

export interface Tag {
  key: string;
  value: string;
  /** The column that the tag is about, if it is not about the dataset. */
  field?: string;
}

export interface ColumnInput extends Named {
  field: string;
  transformations?: { type: string; subtype?: string; masking?: boolean }[];
}

export interface LineageInput extends Partial<Named> {
  type: 'DATASET' | 'JOB';
  field?: string;
}

export interface Lineage {
  inputs?: LineageInput[];
  fields?: Record<string, { inputs: LineageInput[] }>;
}

export type OwnershipFacet = Facet & { owners: { name: string; type?: string }[] };

export interface DatasetFacets {
  schema?: Facet & { fields: SchemaField[] };
  symlinks?: Facet & { identifiers: (Named & { type: string })[] };
  datasetType?: Facet & { datasetType: string; subType?: string };
  lifecycleStateChange?: Facet & {
    lifecycleStateChange: 'ALTER' | 'CREATE' | 'DROP' | 'OVERWRITE' | 'RENAME' | 'TRUNCATE';
    previousIdentifier?: Named;
  };
  documentation?: Facet & { description: string };
  ownership?: OwnershipFacet;
  tags?: Facet & { tags: Tag[] };
  dataQualityMetrics?: Facet & { rowCount?: number; bytes?: number; columnMetrics: object };
  columnLineage?: Facet & {
    fields: Record<string, { inputFields: ColumnInput[] }>;
    dataset?: ColumnInput[];
  };
  lineage?: Facet & Lineage;
  /** Twinlake's own: what a look at the table's metadata found. */
  twinlake_snapshot?: Facet & {
    id: string | null;
    problem?: string;
    marks: readonly string[];
    borrows: readonly Named[];
    owner?: string;
  };
  /** Twinlake's own. Of two DatasetEvents with one time, the higher number is the later. */
  twinlake_sequence?: Facet & { sequence: number };
  /** Twinlake's own. The event tells how a crawl of a catalog found the table, and not of a change. */
  twinlake_listing?: Facet;
  /** Twinlake's own. The event is about the namespace, and lists the tables that it has in a range. */
  twinlake_census?: Facet & {
    prefix: string;
    databases: readonly string[] | null;
    isNested: boolean;
    hasViews: boolean;
    from: string | null;
    to: string | null;
    names: readonly string[];
  };
}

export interface Dataset extends Named {
  facets?: DatasetFacets;
}

export interface OutputDataset extends Dataset {
  outputFacets?: { outputStatistics?: Facet & { rowCount?: number; size?: number } };
}

export interface Job extends Named {
  facets?: {
    jobType?: Facet & { processingType: string; integration: string; jobType?: string };
    ownership?: OwnershipFacet;
    sql?: Facet & { query: string; dialect?: string };
    sourceCode?: Facet & { language: string; sourceCode: string };
    sourceCodeLocation?: Facet & { type: string; url: string; repoUrl?: string; path?: string };
    lineage?: Facet & { entries: (LineageInput & Lineage)[] };
  };
}

interface BaseEvent {
  eventTime: string;
  producer: string;
  schemaURL: string;
}

export interface DatasetEvent extends BaseEvent {
  dataset: Dataset;
}

export interface JobEvent extends BaseEvent {
  job: Job;
  inputs?: Dataset[];
  outputs?: OutputDataset[];
}

export interface RunEvent extends JobEvent {
  eventType?: 'START' | 'RUNNING' | 'COMPLETE' | 'ABORT' | 'FAIL' | 'OTHER';
  run: { runId: string };
}

export type OpenLineageEvent = RunEvent | JobEvent | DatasetEvent;
