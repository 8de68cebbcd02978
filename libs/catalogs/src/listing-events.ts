import type { TableRef } from '@twinlake/contracts';
import { eventHeader, facetHeader } from '@twinlake/openlineage';
import type { DatasetEvent, DatasetFacets, Facet } from '@twinlake/openlineage';
import type { Listed } from './catalog.js';

const PRODUCER = 'urn:twinlake:crawl';
const USUAL_TAGS = ['domain', 'layer'];

export function crawlEvent(table: TableRef, millis: number, facets: DatasetFacets): DatasetEvent {
  const header = eventHeader(PRODUCER, 'DatasetEvent', new Date(millis).toISOString());
  return { ...header, dataset: { ...table, facets } };
}

export function ownFacet(name: string): Facet {
  return { _producer: PRODUCER, _schemaURL: `urn:twinlake:${name}-facet` };
}

/** An event dated at the table's creation comes first, since of two equal tables the older is kept. */
export function listingEvents(
  table: TableRef,
  listed: Listed,
  properties: readonly string[],
  nowMillis: number,
): DatasetEvent[] {
  const { createdAt = 0 } = listed;
  const twinlake_listing = ownFacet('listing');
  const isDated = createdAt > 0 && createdAt < nowMillis;
  return [
    ...(isDated ? [crawlEvent(table, createdAt, { twinlake_listing })] : []),
    crawlEvent(table, nowMillis, { twinlake_listing, ...facetsOf(listed, properties) }),
  ];
}

/** Only the named properties become tags: others may hold secrets. */
function facetsOf(listed: Listed, named: readonly string[]): DatasetFacets {
  const { isView, fields, location, size } = listed;
  const facet = (version: string, name: string): Facet =>
    facetHeader(PRODUCER, version, `${name}DatasetFacet`);
  const properties = new Map(
    Object.entries(listed.properties).flatMap(([key, value]) =>
      typeof value === 'string' && value.trim() ? [[key.toLowerCase(), value] as const] : [],
    ),
  );
  const tags = [...new Set([...USUAL_TAGS, ...named.map((key) => key.toLowerCase())])].flatMap(
    (key) => {
      const value = properties.get(key);
      return value === undefined ? [] : { key, value };
    },
  );
  const owner = properties.get('owner') ?? listed.owner;
  return {
    datasetType: { ...facet('1-0-1', 'DatasetType'), datasetType: isView ? 'VIEW' : 'TABLE' },
    ownership: { ...facet('1-0-1', 'Ownership'), owners: owner ? [{ name: owner }] : [] },
    tags: { ...facet('1-0-0', 'Tags'), tags },
    ...(fields.length > 0 && { schema: { ...facet('1-2-0', 'Schema'), fields } }),
    ...(location && {
      symlinks: { ...facet('1-0-1', 'Symlinks'), identifiers: [{ ...location, type: 'LOCATION' }] },
    }),
    ...(size && {
      dataQualityMetrics: { ...facet('1-0-0', 'DataQualityMetrics'), ...size, columnMetrics: {} },
    }),
  };
}
