import { childrenOf, marksOf, ownerOf, refOf, typeName } from '@twinlake/lake';
import type { Field, Inspected } from '@twinlake/lake';
import { eventHeader, facetHeader } from '@twinlake/openlineage';
import type { DatasetEvent, DatasetFacets, SchemaField } from '@twinlake/openlineage';
import { propertyTags } from './property-tags.js';

const PRODUCER = 'urn:twinlake:lake';

/** Catalogs name the folders of managed tables so, which would otherwise pass for a run's scratch. */
const NAMED_BY_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}[^/]*$/i;

/**
 * A table as it is now. An event dated at its creation comes first, since of two equal tables that
 * no lineage connects the older one is kept.
 */
export function tableEvents(
  snapshot: Inspected,
  nowMillis: number,
  protectedTags: readonly string[],
): DatasetEvent[] {
  const { createdAt, location } = snapshot;
  const event = (millis: number, facets: DatasetFacets): DatasetEvent => ({
    ...eventHeader(PRODUCER, 'DatasetEvent', new Date(millis).toISOString()),
    dataset: { ...refOf(location), facets },
  });
  const isDated = createdAt !== null && createdAt > 0 && createdAt < nowMillis;
  return [
    ...(isDated ? [event(createdAt, {})] : []),
    event(nowMillis, facetsOf(snapshot, protectedTags)),
  ];
}

function facetsOf(snapshot: Inspected, protectedTags: readonly string[]): DatasetFacets {
  const { id, fields, rows, bytes, properties } = snapshot;
  const facets: DatasetFacets = {
    schema: {
      ...facetHeader(PRODUCER, '1-2-0', 'SchemaDatasetFacet'),
      fields: fields.map(schemaFieldOf),
    },
    dataQualityMetrics: {
      ...facetHeader(PRODUCER, '1-0-0', 'DataQualityMetricsDatasetFacet'),
      ...(rows.atLeast === rows.atMost ? { rowCount: rows.atLeast } : {}),
      bytes,
      columnMetrics: {},
    },
    twinlake_snapshot: {
      _producer: PRODUCER,
      _schemaURL: 'urn:twinlake:snapshot-facet',
      id,
      marks: marksOf(snapshot),
      borrows: snapshot.borrows.map(refOf),
      owner: ownerOf(snapshot),
    },
  };
  if (snapshot.format !== 'parquet' && NAMED_BY_ID.test(snapshot.location)) {
    const header = facetHeader(PRODUCER, '1-0-0', 'DatasetTypeDatasetFacet');
    facets.datasetType = { ...header, datasetType: 'TABLE' };
  }
  const tags = propertyTags(properties, [], (key) => protectedTags.includes(key));
  if (tags.length > 0)
    facets.tags = { ...facetHeader(PRODUCER, '1-0-0', 'TagsDatasetFacet'), tags };
  return facets;
}

export function schemaFieldOf({ name, type }: Field): SchemaField {
  const fields = childrenOf(type).map(schemaFieldOf);
  return { name, type: typeName(type), ...(fields.length > 0 ? { fields } : {}) };
}
