import type { Coverage } from '@twinlake/contracts';
import { counted, coverageGaps, datasetKinds } from '@twinlake/insight';
import { indent } from './layout.js';

export function coverageSection(coverage: Coverage): string[] {
  const lines = coverageGaps(coverage).flatMap(({ gap, advice }) => [gap, `  ${advice}`]);
  if (lines.length === 0 && coverage.tables > 0)
    lines.push('Every table has a schema, lineage and an owner.');
  const heading = `Coverage: ${counted(coverage.datasets, 'dataset')} (${datasetKinds(coverage)})`;
  return [heading, ...indent(lines)];
}
