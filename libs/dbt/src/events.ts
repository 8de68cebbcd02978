import { eventHeader, facetHeader } from '@twinlake/openlineage';
import type {
  DatasetEvent,
  DatasetFacets,
  Facet,
  JobEvent,
  Named,
  OpenLineageEvent,
} from '@twinlake/openlineage';
import type { Catalog, Dependent, Manifest } from './artifacts.js';
import { fieldsOf, sizeOf } from './catalog-entry.js';
import { codeFacetsOf } from './code.js';
import { columnDescriptionsOf, documentationOf, ownersOf, tagsOf, typeOf } from './description.js';
import { DBT_PRODUCER } from './producer.js';
import { Relations, type Relation } from './relations.js';

/** Where OpenLineage's scheme for a warehouse differs from the name of its dbt adapter. */
const SCHEMES = new Map([
  ['sqlserver', 'mssql'],
  ['athena', 'awsathena'],
]);

/**
 * A DatasetEvent for each relation, and a JobEvent for each model, snapshot and exposure.
 * The artifacts record no run, so no event claims that rows were written.
 */
export function eventsOf(
  manifest: Manifest,
  catalog: Catalog | null,
  givenNamespace: string | null,
): OpenLineageEvent[] {
  const adapter = manifest.metadata.adapter_type ?? 'dbt';
  const namespace = givenNamespace ?? SCHEMES.get(adapter) ?? adapter;
  const relations = new Relations(manifest, catalog);
  const named = (relation: Relation): Named => ({ namespace, name: relation.name });
  const parsedAt = manifest.metadata.generated_at;

  function datasetEvent(relation: Relation): DatasetEvent {
    // Columns are as old as the catalog, though the manifest is rewritten by every dbt command.
    const eventTime = catalog && relation.entry ? catalog.metadata.generated_at : parsedAt;
    const dataset = { ...named(relation), facets: facetsOf(relation, manifest, adapter) };
    return { ...eventHeader(DBT_PRODUCER, 'DatasetEvent', eventTime), dataset };
  }

  function jobEvent(name: string, node: Dependent, outputs: Relation[]): JobEvent {
    return {
      ...eventHeader(DBT_PRODUCER, 'JobEvent', parsedAt),
      job: { namespace: 'dbt', name },
      inputs: relations.readBy(node).map(named),
      outputs: outputs.map(named),
    };
  }

  const events: OpenLineageEvent[] = [...relations.all()].map(datasetEvent);
  for (const [id, node] of Object.entries(manifest.nodes)) {
    const relation = relations.of(id);
    if (!relation || node.resource_type === 'seed') continue;
    const name = [node.database, node.schema, id.replace(/^\w+\./, '')].filter(Boolean).join('.');
    const event = jobEvent(name, node, [relation]);
    const facets = codeFacetsOf(node, relation, relations, adapter);
    if (Object.keys(facets).length > 0) event.job.facets = facets;
    events.push(event);
  }
  for (const [id, exposure] of Object.entries(manifest.exposures ?? {})) {
    events.push(jobEvent(id, exposure, []));
  }
  return events;
}

function facetsOf(relation: Relation, manifest: Manifest, adapter: string): DatasetFacets {
  const facets: DatasetFacets = {};
  const datasetType = typeOf(relation);
  if (datasetType)
    facets.datasetType = { ...facet('1-0-1', 'DatasetTypeDatasetFacet'), datasetType };

  const owners = ownersOf(relation, manifest).map((name) => ({ name }));
  if (owners.length > 0) facets.ownership = { ...facet('1-0-1', 'OwnershipDatasetFacet'), owners };
  const tags = tagsOf(relation);
  if (tags.length > 0) facets.tags = { ...facet('1-0-0', 'TagsDatasetFacet'), tags };

  const description = documentationOf(relation);
  if (description) {
    facets.documentation = { ...facet('1-1-0', 'DocumentationDatasetFacet'), description };
  }

  if (!relation.entry) return facets;
  facets.schema = {
    ...facet('1-2-0', 'SchemaDatasetFacet'),
    fields: fieldsOf(relation.entry, columnDescriptionsOf(relation)),
  };
  const size = sizeOf(relation.entry, adapter);
  if (datasetType !== 'VIEW' && Object.keys(size).length > 0) {
    facets.dataQualityMetrics = {
      ...facet('1-0-0', 'DataQualityMetricsDatasetFacet'),
      ...size,
      columnMetrics: {},
    };
  }
  return facets;
}

function facet(version: string, name: string): Facet {
  return facetHeader(DBT_PRODUCER, version, name);
}
