import type { Confidence, Finding } from '@twinlake/contracts';

export const CONFIDENCE_MEANINGS: Record<Confidence, string> = {
  verified: 'Every row was compared',
  likely: 'Code or a sample says so',
  suspected: 'Only names and lineage say so',
};

const RELATIONS: Record<Finding['relation'], string> = {
  identical: 'the same rows and columns as',
  projection: 'some of the columns of',
  subset: 'some of the rows of',
  unknown: 'only columns that are also in',
};

/** The words between a table's name and its keeper's. Only a proof is stated as a fact about rows. */
export function statementOf({ confidence, relation, resolution, check }: Finding): string {
  const isFact = confidence === 'verified' || relation === 'unknown';
  const held = RELATIONS[relation];
  if (resolution)
    return `Before this finding closed, it ${isFact ? 'had' : 'seemed to have'} ${held}`;
  if (check?.outcome === 'lagging') return `Until the keeper changed, it had ${held}`;
  return `${isFact ? 'Has' : 'Seems to have'} ${held}`;
}
