import type { AuditEntry, HistoryRow } from '@twinlake/contracts';
import type { FindingEvent } from '@twinlake/messaging';
import type { StoredEvent } from '@twinlake/store';

type PairColumns = Pick<
  HistoryRow<'decisions'>,
  'table_namespace' | 'table_name' | 'keeper_namespace' | 'keeper_name' | 'confidence'
>;

/** The columns that queries need most, and the whole finding as JSON text, whose fields may grow. */
export function eventRow(
  { sequence, body }: StoredEvent,
  installation: string,
): HistoryRow<'finding_events'> {
  const { time, type, data: finding } = JSON.parse(body) as FindingEvent;
  return {
    installation,
    sequence,
    event_time: time,
    event_type: type.slice(type.lastIndexOf('.') + 1),
    finding_id: finding.id,
    ...pairColumnsOf(finding),
    relation: finding.relation,
    next_step: finding.action,
    resolution: finding.resolution,
    removal_state: finding.removal?.state,
    domain: finding.domain,
    layer: finding.layer,
    owners: finding.owners,
    row_count: finding.rows,
    bytes: finding.bytes,
    monthly_saving: finding.saving?.monthly,
    currency: finding.saving?.currency,
    finding: JSON.stringify(finding),
  };
}

export function decisionRow(entry: AuditEntry, installation: string): HistoryRow<'decisions'> {
  const { serial, at, by, via, action, reason, until, findingId, removalId } = entry;
  return {
    installation,
    serial,
    decided_at: at,
    decided_by: by,
    via,
    action,
    reason,
    until,
    finding_id: findingId,
    ...pairColumnsOf(entry),
    removal_id: removalId,
  };
}

function pairColumnsOf({
  table,
  keeper,
  confidence,
}: Pick<AuditEntry, 'table' | 'keeper' | 'confidence'>): PairColumns {
  return {
    table_namespace: table.namespace,
    table_name: table.name,
    keeper_namespace: keeper.namespace,
    keeper_name: keeper.name,
    confidence,
  };
}
