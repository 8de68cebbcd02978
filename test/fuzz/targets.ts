import { parquetOf } from '../../libs/lake/src/parquet/testing/query-file.js';
import type { Files } from './case.js';
import { mutateAvro } from './mutations/avro.js';
import { anyOf, asText, mutateBytes, type Mutation } from './mutations/bytes.js';
import { mutateVector } from './mutations/deletion-vector.js';
import { mutateJson } from './mutations/json.js';
import { mutateParquet } from './mutations/parquet.js';
import { mutateBrackets, mutateText } from './mutations/text.js';
import { mutateBlockYaml, mutateFlowYaml } from './mutations/yaml.js';
import { blockSeeds, flowSeeds } from './seeds/configuration.js';
import { dbtSeeds } from './seeds/dbt.js';
import { deltaCheckpointSeeds, deltaLogSeeds, deltaVectorSeeds } from './seeds/delta.js';
import { sampleEvents, sampleFolders } from './seeds/folders.js';
import { icebergDeleteSeeds, icebergSeeds, icebergVectorSeeds } from './seeds/iceberg.js';
import { eventFileSeeds, openLineageSeeds } from './seeds/openlineage.js';
import {
  debeziumSeeds,
  metastoreSeeds,
  TYPE_STRINGS,
  withColumnType,
} from './seeds/schema-changes.js';
import { sqlSeeds } from './seeds/sql.js';

export interface Target {
  name: string;
  /** One of those in `readers/main.ts`. */
  reader: string;
  /** Inputs that the reader takes whole. */
  seeds: () => Files[] | Promise<Files[]>;
  /** Further seeds, from the sample data. */
  samples?: () => Files[];
  /** The files to mutate. The default is any. */
  aim?: RegExp;
  mutate: Mutation;
  /** The most bytes that one repetition may make. The default is a megabyte. */
  largest?: number;
  /** Makes the reader's input, if the seeds are only a part of it. */
  embed?: (files: Files) => Files;
}

const mostly = (mutation: Mutation) => anyOf(mutateBytes, ...Array(7).fill(mutation));
const json = mostly(asText(mutateJson));
const grammar = mostly(anyOf(asText(mutateText), asText(mutateBrackets)));

/** Each mistake in a file takes a kilobyte or two to report, so a larger one would only measure that. */
const configuration = { reader: 'configuration', largest: 2 ** 17 };
const delta = { reader: 'table', samples: () => sampleFolders('delta') };
const iceberg = { reader: 'table', seeds: icebergSeeds, samples: () => sampleFolders('iceberg') };

async function parquetSeeds(): Promise<Files[]> {
  const query =
    "SELECT 1 AS a, 1.5 AS b, TIMESTAMP '2024-03-15' AS c, {d: 'x', e: [MAP {1: 2e0}]} AS f";
  return [{ 'day=1/part-0.parquet': await parquetOf(query, 'COMPRESSION snappy') }];
}

export const TARGETS: Target[] = [
  {
    name: 'openlineage',
    reader: 'events',
    seeds: openLineageSeeds,
    samples: () => sampleEvents('openlineage', /\.jsonl$/),
    mutate: json,
  },
  { name: 'event-files', reader: 'events', seeds: eventFileSeeds, mutate: mutateBytes },
  {
    name: 'debezium',
    reader: 'events',
    seeds: debeziumSeeds,
    samples: () => sampleEvents('schema-change', /^debezium/),
    mutate: json,
  },
  {
    name: 'metastore',
    reader: 'events',
    seeds: metastoreSeeds,
    samples: () => sampleEvents('schema-change', /^apiary/),
    mutate: json,
  },
  {
    name: 'type-strings',
    reader: 'events',
    seeds: () => TYPE_STRINGS.map((type) => ({ type: Buffer.from(type) })),
    mutate: grammar,
    embed: ({ type }) => withColumnType(String(type)),
  },
  {
    ...delta,
    name: 'delta-log',
    seeds: deltaLogSeeds,
    aim: /(json|\d\.crc|_checkpoint)$/,
    mutate: json,
  },
  {
    ...delta,
    name: 'delta-checkpoint',
    seeds: deltaCheckpointSeeds,
    aim: /^_delta_log.*parquet$/,
    mutate: mutateParquet,
  },
  { ...delta, name: 'delta-vector', seeds: deltaVectorSeeds, aim: /\.bin$/, mutate: mutateVector },
  { ...iceberg, name: 'iceberg-metadata', aim: /(metadata\.json|hint\.text)$/, mutate: json },
  { ...iceberg, name: 'iceberg-manifest-list', aim: /\/(list|snap-).*avro$/, mutate: mutateAvro },
  { ...iceberg, name: 'iceberg-manifest', aim: /m\d+\.avro$/, mutate: mutateAvro },
  {
    ...iceberg,
    name: 'iceberg-vector',
    seeds: icebergVectorSeeds,
    aim: /\.puffin$/,
    mutate: mutateVector,
  },
  {
    name: 'iceberg-deletes',
    reader: 'table',
    seeds: icebergDeleteSeeds,
    aim: /\.parquet$/,
    mutate: mutateParquet,
  },
  { name: 'parquet-footer', reader: 'table', seeds: parquetSeeds, mutate: mutateParquet },
  {
    name: 'configuration-flow',
    ...configuration,
    seeds: flowSeeds,
    mutate: mostly(asText(mutateFlowYaml)),
  },
  {
    name: 'configuration-block',
    ...configuration,
    seeds: blockSeeds,
    mutate: mostly(asText(mutateBlockYaml)),
  },
  { name: 'dbt', reader: 'dbt', seeds: dbtSeeds, mutate: json },
  {
    name: 'sql',
    reader: 'sql',
    seeds: sqlSeeds,
    aim: /^sql$/,
    mutate: grammar,
  },
];
