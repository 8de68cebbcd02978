import { isActive } from '@twinlake/contracts';
import type { FindingSummary, QueueFilter, QueuePage } from '@twinlake/contracts/console';
import { ACTION_MEANINGS, counted, formatBytes, formatCount, formatMoney } from '@twinlake/insight';
import { Badge, FindingBadges, Name, ownersText } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { dotted } from '../parts/row.js';
import { findingPlace, queuePlace, tablePlace } from '../places.js';

interface Selection {
  mayDecide: (finding: FindingSummary) => boolean;
  isSelected: (finding: FindingSummary) => boolean;
  select: (findings: readonly FindingSummary[], isOn: boolean) => void;
}

interface KeeperGroupProps {
  group: QueuePage['groups'][number];
  filter: QueueFilter;
  /** Null for those who may not decide. */
  selection: Selection | null;
}

export function KeeperGroup({ group, filter, selection }: KeeperGroupProps): ReactNode {
  const { keeper, keeperId, total, findings } = group;
  return (
    <section className="card group">
      <div className="group-head">
        <Badge tone="accent">keeper</Badge>
        <h2>
          <Name
            of={keeper}
            href={tablePlace(keeper)}
            beside={findings.find(({ table }) => table.namespace !== keeper.namespace)?.table}
          />
        </h2>
        {total > 1 && <span className="quiet">{counted(total, 'finding')}</span>}
      </div>
      <ul>
        {findings.map((finding) => (
          <FindingRow key={finding.id} {...{ finding, selection }} />
        ))}
        {total > findings.length && filter.keeper === undefined && (
          <li className="finding-row">
            <a href={queuePlace({ ...filter, keeper: keeperId })}>
              Show all {formatCount(total)} of this keeper
            </a>
          </li>
        )}
      </ul>
    </section>
  );
}

function FindingRow(props: { finding: FindingSummary; selection: Selection | null }): ReactNode {
  const { finding, selection } = props;
  const { id, table, owners, columns, bytes, readers, saving, action, decision, removal } = finding;
  return (
    <li className="finding-row" data-finding={id}>
      {selection && (
        <input
          type="checkbox"
          aria-label={`Select ${table.name}`}
          disabled={!selection.mayDecide(finding)}
          title={selection.mayDecide(finding) ? undefined : 'Only its owners and admins may decide'}
          checked={selection.isSelected(finding)}
          onChange={({ target }) => {
            selection.select([finding], target.checked);
          }}
        />
      )}
      <div className="row">
        <div className="row-text">
          <Name of={table} href={findingPlace(id)} beside={finding.keeper} />
          <div className="detail">
            {dotted(
              ownersText(owners) || 'no owner',
              counted(columns, 'column'),
              bytes !== null && formatBytes(bytes),
              readers > 0 && counted(readers, 'reader'),
            )}
          </div>
        </div>
        <div className="badges">
          {removal && isActive(removal) && <Badge tone="bad">removal {removal.state}</Badge>}
          {decision?.action === 'align' && <Badge tone="accent">aligning</Badge>}
          {finding.isTwin && <Badge title="It has all of the keeper's columns">twin</Badge>}
          <FindingBadges finding={finding} />
          <span className="next-step" title={ACTION_MEANINGS[action]}>
            <span className="quiet">next:</span> {action}
          </span>
          <span className="saving">
            {saving && (
              <>
                <b>{formatMoney(saving.monthly, saving.currency)}</b>
                <span className="quiet"> a month</span>
              </>
            )}
          </span>
        </div>
      </div>
    </li>
  );
}
