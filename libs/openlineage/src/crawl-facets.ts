import type { CensusFact, Claim, Fact, Stamp } from '@twinlake/contracts';
import { z } from 'zod';
import { datasetSchema } from './envelope.js';
import { Facets } from './facet.js';
import { nameSchema, textSchema } from './names.js';
import { check } from './refusal.js';

const censusSchema = z.object({
  prefix: textSchema.default(''),
  databases: z.array(nameSchema).nullable(),
  isNested: z.boolean(),
  hasViews: z.boolean(),
  from: textSchema.nullable(),
  to: textSchema.nullable(),
  names: z.array(nameSchema).min(1),
});

const listingSchema = z.object({ version: textSchema.optional() });

/** The facts of a DatasetEvent, as they are if it comes from a catalog's crawl. */
export function asCrawled(facts: Fact[], stamp: Stamp, value: unknown): Fact[] {
  const dataset = check(datasetSchema, value);
  const facets = new Facets('facets', dataset.facets);
  const census = facets.strict('twinlake_census', (facet) => check(censusSchema, facet));
  if (census) {
    const { namespace } = dataset;
    return [{ kind: 'census', ...stamp, namespace, ...census } satisfies CensusFact];
  }
  const listing = facets.strict('twinlake_listing', (facet) => check(listingSchema, facet));
  if (!listing) return facts;
  const catalog = dataset.namespace;
  const { version: id } = listing;
  const version: Claim[] = id ? [{ kind: 'version', catalog, id }] : [];
  return facts.map((fact) => {
    if (fact.kind !== 'table') return fact;
    const claims = fact.claims.map((claim) => asSaidBy(catalog, claim));
    return { ...fact, claims: [...claims, ...version], listed: true };
  });
}

function asSaidBy(catalog: string, claim: Claim): Claim {
  if (claim.kind === 'owners') return { ...claim, origin: 'catalog', catalog };
  return claim.kind === 'tags' ? { ...claim, catalog } : claim;
}
