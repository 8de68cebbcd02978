import type { Finding } from '@twinlake/contracts';
import type { Facet, FindingSummary } from '@twinlake/contracts/console';

/** Stands for a domain, a layer or an owner that is not known. */
export const NONE = '(none)';

export function summaryOf(finding: Finding): FindingSummary {
  const { id, table, keeper, binding, confidence, relation, action, score, saving } = finding;
  const { owners, domain, layer, columns, bytes, decision, removal, resolution, review } = finding;
  return {
    id,
    table,
    keeper,
    binding,
    confidence,
    relation,
    action,
    score,
    saving,
    owners,
    domain,
    layer,
    columns,
    bytes,
    decision,
    removal,
    resolution,
    review,
    keeperId: finding.keeperProfile.incarnation,
    isTwin: columns === finding.keeperProfile.columns,
    readers: finding.readers.count,
  };
}

export function valuesOf(finding: FindingSummary, facet: Facet): readonly string[] {
  if (facet !== 'owner') return [finding[facet] ?? NONE];
  return finding.owners.length > 0 ? [...new Set(finding.owners)] : [NONE];
}
