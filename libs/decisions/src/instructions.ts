import { CHECKLIST, listJobs, namesOf } from '@twinlake/contracts';
import type { Finding, Instructions, Removal } from '@twinlake/contracts';
import { isSetAside, statementsFor } from './statements.js';

/** What an owner needs to remove a proved table by hand. */
export function instructionsFor(finding: Finding, removal: Pick<Removal, 'id'>): Instructions {
  const { table, readers, writers, reasons } = finding;
  const { keeper } = namesOf(finding);
  const steps: Record<(typeof CHECKLIST)[number], string | false> = {
    'repeat-check':
      "Run the finding's check SQL now: it must count 0 rows. It may read the versions that were checked, and then it shows no later write",
    'move-readers': readers.count > 0 && `Point these jobs at ${keeper}: ${listJobs(readers)}`,
    'stop-writers':
      writers.count > 0 &&
      `Stop these jobs, or they will make the table again: ${listJobs(writers)}`,
    'unknown-readers':
      'Look for dashboards and queries that send no lineage. Twinlake cannot see them',
    'keeper-loses-rows':
      reasons.some((reason) => reason.startsWith('Warning')) &&
      'Make sure that nobody needs the rows that the keeper will overwrite or expire',
    history: 'Only the current snapshot was compared. Older versions of the table go with it',
    quarantine:
      !isSetAside(table) && 'Rename the table, and wait long enough for any user to notice',
    drop: `Just before the drop, check again with the table's new name and the present versions or files of both. Drop it only if ${keeper} still holds every row`,
  };
  const checklist = CHECKLIST.flatMap((step) =>
    steps[step] === false ? [] : { step, text: steps[step] },
  );
  return { sql: statementsFor(finding, removal), checklist };
}
