import type { AuditEntry, DecisionResult } from '@twinlake/client';
import { namesOf, type Finding } from '@twinlake/contracts';
import { counted } from '@twinlake/insight';
import { indent, joinSections } from './layout.js';

export function auditLine({
  serial,
  at,
  by,
  via,
  action,
  table,
  keeper,
  until,
  reason,
}: AuditEntry): string {
  const names = namesOf({ table, keeper });
  const deed = `${action} ${names.table} (keeper ${names.keeper})${until ? ` until ${until}` : ''}`;
  const who = via === 'twinlake' ? by : `${by} via ${via}`;
  return `${serial}  ${at}  ${who}: ${deed}${reason ? `. ${reason}` : ''}`;
}

export function decisionSection({
  decision,
  repeated,
  removal,
  instructions,
}: DecisionResult): string[] {
  const heading = repeated ? 'This was decided already, and nothing was done again:' : 'Recorded:';
  const { findingId } = decision;
  return joinSections([
    [heading, ...indent([auditLine(decision)])],
    removal?.state === 'instructed' && !instructions
      ? ['It is not safe to remove the table at present, so no SQL is shown. See the finding.']
      : [],
    removal && removal.state !== 'instructed'
      ? [`Removal ${removal.id} is ${removal.state}. Follow it with: twinlake audit ${findingId}`]
      : [],
    instructions
      ? [
          'Guarded removal is off, so Twinlake changes nothing. To remove the table yourself:',
          ...indent(instructions.checklist.map(({ text }, index) => `${index + 1}. ${text}`)),
          '',
          ...indent(instructions.sql.split('\n')),
        ]
      : [],
  ]);
}

/** For a scan, where only the configuration can have decided. */
export function exceptionsSection(excepted: readonly Finding[]): string[] {
  if (excepted.length === 0) return [];
  const count = counted(excepted.length, 'finding');
  return [`Kept by exceptions in the configuration: ${count}. --format json lists them.`];
}
