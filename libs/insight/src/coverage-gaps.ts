import type { Coverage } from '@twinlake/contracts';
import { counted, formatCount } from './quantities.js';

export function datasetKinds({ tables, views, others }: Coverage): string {
  return `${counted(tables, 'stored table')}, ${counted(views, 'view')}, ${formatCount(others)} temporary or streaming`;
}

/** What Twinlake cannot see, each with its remedy. */
export function coverageGaps(coverage: Coverage): { count: number; gap: string; advice: string }[] {
  const share = (count: number): string =>
    `${formatCount(count)} of ${counted(coverage.tables, 'table')}`;
  return [
    {
      count: coverage.withoutSchema,
      gap: `No schema: ${share(coverage.withoutSchema)}, which can have no finding.`,
      advice:
        'Send the schema facet from the jobs that write them, or add a dbt target folder with catalog.json.',
    },
    {
      count: coverage.withoutLineage,
      gap: `No lineage: ${share(coverage.withoutLineage)}, so only a check of their rows can tie them to a copy.`,
      advice: 'Turn on OpenLineage in the jobs that read and write them.',
    },
    {
      count: coverage.withoutOwner,
      gap: `No owner: ${share(coverage.withoutOwner)}, so their findings name nobody to ask.`,
      advice: 'Send the ownership facet on the table, or on the job that writes it.',
    },
    {
      count: coverage.unfinishedRuns,
      gap: `No end: ${counted(coverage.unfinishedRuns, 'run')}, whose schemas and lineage are left out.`,
      advice: 'Add the input that holds their COMPLETE events.',
    },
  ].filter(({ count }) => count > 0);
}
