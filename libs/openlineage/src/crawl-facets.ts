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

/** The facts of a DatasetEvent, as they are if it comes from a catalog's crawl. */
export function asCrawled(facts: Fact[], stamp: Stamp, value: unknown): Fact[] {
  const dataset = check(datasetSchema, value);
  const facets = new Facets('facets', dataset.facets);
  const census = facets.strict('twinlake_census', (facet) => check(censusSchema, facet));
  if (census) {
    const { namespace } = dataset;
    return [{ kind: 'census', ...stamp, namespace, ...census } satisfies CensusFact];
  }
  if (!facets.has('twinlake_listing')) return facts;
  return facts.map((fact) =>
    fact.kind === 'table' ? { ...fact, claims: fact.claims.map(asCatalogs), listed: true } : fact,
  );
}

function asCatalogs(claim: Claim): Claim {
  return claim.kind === 'owners' || claim.kind === 'tags' ? { ...claim, origin: 'catalog' } : claim;
}
