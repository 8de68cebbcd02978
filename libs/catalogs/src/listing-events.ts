import { createHash } from 'node:crypto';
import { speaksOfExpiry, type TableRef } from '@twinlake/contracts';
import { propertyTags } from '@twinlake/inputs';
import { eventHeader, facetHeader } from '@twinlake/openlineage';
import type { DatasetEvent, DatasetFacets, Facet } from '@twinlake/openlineage';
import type { Listed } from './catalog.js';

const PRODUCER = 'urn:twinlake:crawl';
/** These speak of old snapshots and logs, and not of rows. */
const UPKEEP = /^(history\.expire|delta|write)\./;

export interface KeptProperties {
  named: readonly string[];
  protectedTags: readonly string[];
}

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
  kept: KeptProperties,
  nowMillis: number,
): DatasetEvent[] {
  const { createdAt = 0 } = listed;
  const twinlake_listing = ownFacet('listing');
  const version =
    listed.version &&
    createHash('sha256').update(JSON.stringify(listed.version)).digest('base64url').slice(0, 16);
  const versioned = { ...twinlake_listing, version };
  const isDated = createdAt > 0 && createdAt < nowMillis;
  return [
    ...(isDated ? [crawlEvent(table, createdAt, { twinlake_listing })] : []),
    crawlEvent(table, nowMillis, { twinlake_listing: versioned, ...facetsOf(listed, kept) }),
  ];
}

/** Properties that could not be read are left out, so that they clear no tag and no owner. */
function facetsOf(listed: Listed, { named, protectedTags }: KeptProperties): DatasetFacets {
  const { isView, fields, location, size, properties } = listed;
  const facet = (version: string, name: string): Facet =>
    facetHeader(PRODUCER, version, `${name}DatasetFacet`);
  const isWarning = (key: string): boolean =>
    protectedTags.includes(key) || (speaksOfExpiry(key) && !UPKEEP.test(key));
  const tags = propertyTags(properties ?? {}, named, isWarning);
  const own = propertyTags(properties ?? {}, ['owner'], () => false).find(
    ({ key }) => key === 'owner',
  );
  const owner = own?.value ?? listed.owner;
  return {
    datasetType: { ...facet('1-0-1', 'DatasetType'), datasetType: isView ? 'VIEW' : 'TABLE' },
    ...(properties && {
      ownership: { ...facet('1-0-1', 'Ownership'), owners: owner ? [{ name: owner }] : [] },
      tags: { ...facet('1-0-0', 'Tags'), tags },
    }),
    ...(fields.length > 0 && { schema: { ...facet('1-2-0', 'Schema'), fields } }),
    ...(location && {
      symlinks: { ...facet('1-0-1', 'Symlinks'), identifiers: [{ ...location, type: 'LOCATION' }] },
    }),
    ...(size && {
      dataQualityMetrics: { ...facet('1-0-0', 'DataQualityMetrics'), ...size, columnMetrics: {} },
    }),
  };
}
