import { gzipSync } from 'node:zlib';
import {
  datasetEvent,
  folder,
  jobWith,
  runEvent,
  schema,
  table,
} from '../../../libs/openlineage/src/testing/events.js';
import type { Files } from '../case.js';

export const jsonLines = (values: object[]) =>
  Buffer.from(values.map((value) => JSON.stringify(value)).join('\n'));

const COLUMNS = {
  fields: [
    { name: 'id', type: 'bigint', description: 'The key' },
    { name: 'total', type: 'decimal(10,2)' },
    { name: 'tags', type: 'map<string,array<int>>' },
    { name: 'buyer', type: 'struct', fields: [{ name: 'home', fields: [{ name: 'city' }] }] },
  ],
};

const from = (field: string, subtype: string, type = 'DIRECT') => ({
  ...table('orders'),
  field,
  transformations: [{ type, subtype, masking: false }],
});

const orders = datasetEvent({
  schema: COLUMNS,
  symlinks: { identifiers: [{ ...folder('warehouse/orders'), type: 'LOCATION' }] },
  ownership: { owners: [{ name: 'team:shop', type: 'MAINTAINER' }] },
  tags: { tags: [{ key: 'layer', value: 'silver' }] },
  datasetType: { datasetType: 'TABLE' },
  dataQualityMetrics: { rowCount: 10, bytes: 1000, columnMetrics: {} },
});

const copy = runEvent({
  producer: 'https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark',
  ...jobWith({
    sql: { query: 'CREATE TABLE copy AS SELECT * FROM orders WHERE id > 1', dialect: 'spark' },
    jobType: { processingType: 'BATCH', integration: 'SPARK', jobType: 'SQL_JOB' },
  }),
  inputs: [{ ...table('orders'), facets: { schema: COLUMNS } }],
  outputs: [
    {
      ...table('copy'),
      facets: {
        schema: COLUMNS,
        lifecycleStateChange: { lifecycleStateChange: 'OVERWRITE' },
        columnLineage: {
          fields: {
            id: { inputFields: [from('id', 'IDENTITY')] },
            total: { inputFields: [from('total', 'TRANSFORMATION')] },
          },
          dataset: [from('id', 'FILTER', 'INDIRECT')],
        },
      },
      outputFacets: { outputStatistics: { rowCount: 9, size: 900 } },
    },
  ],
});

const renamed = datasetEvent(
  {
    lifecycleStateChange: { lifecycleStateChange: 'RENAME', previousIdentifier: table('copy') },
    twinlake_sequence: { sequence: 7 },
  },
  table('copy_v2'),
);

const stated = runEvent({
  run: undefined,
  ...jobWith({
    lineage: {
      entries: [
        { ...table('report'), type: 'DATASET', inputs: [{ type: 'JOB' }, table('copy')] },
        { type: 'JOB', inputs: [table('orders')], fields: { id: { inputs: [table('copy')] } } },
      ],
    },
  }),
});

const listed = datasetEvent(
  {
    schema: schema('order_id', 'order_total', 'buyer_city'),
    twinlake_listing: { version: '3' },
    twinlake_snapshot: { id: 'ab'.repeat(16), marks: ['0a1b2c3d'], borrows: [folder('other')] },
  },
  table('shop.report'),
);

const range = { from: null, to: null, databases: ['shop'], names: ['shop.report'] };
const census = datasetEvent({ twinlake_census: { ...range, isNested: false, hasViews: true } });
const dropped = datasetEvent({ lifecycleStateChange: { lifecycleStateChange: 'DROP' } });

export const openLineageSeeds = (): Files[] =>
  [
    [orders, copy],
    [orders, { ...copy, eventType: 'START' }, runEvent(), renamed],
    [copy, stated, dropped],
    [orders, listed, census],
  ].map((events) => ({ events: jsonLines(events) }));

/** The same events in each layout that a file may have. */
export function eventFileSeeds(): Files[] {
  const events = [orders, renamed, dropped];
  const layouts = [
    jsonLines(events),
    Buffer.from(JSON.stringify(events)),
    Buffer.from(`\ufeff${events.map((event) => JSON.stringify(event, null, 1)).join('\r\n')}`),
  ];
  return [...layouts, gzipSync(jsonLines(events))].map((bytes) => ({ events: bytes }));
}
