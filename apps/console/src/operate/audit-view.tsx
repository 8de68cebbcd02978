import type { AuditEntry } from '@twinlake/contracts';
import { Name, Time } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { AuditLine } from '../decide/audit-line.js';
import { Empty, Loaded } from '../parts/loaded.js';
import { CursorPager, useCursor } from '../parts/pager.js';
import { Row } from '../parts/row.js';
import { findingPlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { OperateHead } from './operate-head.js';

export function AuditView(): ReactNode {
  const answer = useAnswer<{ entries: AuditEntry[]; next: string | null }>('audit', {
    order: 'newest',
    cursor: useCursor(),
  });
  return (
    <>
      <OperateHead />
      <Loaded answer={answer} what="the audit log">
        {({ entries, next }) => (
          <>
            {entries.length === 0 && (
              <Empty title="Nothing has been decided">
                Every decision is listed here, with each step of a removal.
              </Empty>
            )}
            <ul className="card rows">
              {entries.map((entry) => (
                <Row
                  key={entry.serial}
                  detail={<AuditLine entry={entry} />}
                  aside={
                    <span className="detail">
                      <Time at={entry.at} /> · no. {entry.serial}
                    </span>
                  }
                >
                  <Name of={entry.table} href={findingPlace(entry.findingId)} />{' '}
                  <span className="quiet">
                    beside <Name of={entry.keeper} />
                  </span>
                </Row>
              ))}
            </ul>
            <CursorPager next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
