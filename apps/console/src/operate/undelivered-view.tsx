import type { Finding } from '@twinlake/contracts';
import type { Undelivered } from '@twinlake/contracts/console';
import { counted } from '@twinlake/insight';
import { Badge, Card, ConfidenceBadge, Name, ownersText, Time } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { Loaded } from '../parts/loaded.js';
import { CursorPager, useCursor } from '../parts/pager.js';
import { dotted, Row } from '../parts/row.js';
import { findingPlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { OperateHead } from './operate-head.js';

const CAUSES = {
  'no-owner': 'No owner is known',
  'no-contact': 'Its owners have no address',
  gone: "Its owners' addresses are gone",
};

interface Unreached {
  findings: (Pick<Finding, 'id' | 'table' | 'confidence' | 'owners'> & {
    cause: keyof typeof CAUSES;
  })[];
  next: string | null;
}

export function UndeliveredView(): ReactNode {
  const undelivered = useAnswer<Undelivered>('undelivered');
  const unreached = useAnswer<Unreached>('unreached', { limit: 50, cursor: useCursor() });
  return (
    <>
      <OperateHead />
      <Loaded answer={undelivered} what="the undelivered messages">
        {({ setbacks, webhooks }) => (
          <div className="halves top">
            <Setbacks setbacks={setbacks} />
            <Webhooks webhooks={webhooks} />
          </div>
        )}
      </Loaded>
      <Card title="Findings that reach nobody" aside="Best first">
        <Loaded answer={unreached} what="the findings that reach nobody">
          {({ findings, next }) => (
            <>
              {findings.length === 0 && <p className="quiet">There is none.</p>}
              <ul className="rows">
                {findings.map(({ id, table, confidence, owners, cause }) => (
                  <Row
                    key={id}
                    detail={dotted(CAUSES[cause], ownersText(owners))}
                    aside={<ConfidenceBadge confidence={confidence} />}
                  >
                    <Name of={table} href={findingPlace(id)} />
                  </Row>
                ))}
              </ul>
              <CursorPager next={next} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}

function Setbacks({ setbacks }: Pick<Undelivered, 'setbacks'>): ReactNode {
  return (
    <Card title="Messages to people">
      {setbacks.length === 0 && <p className="quiet">None has failed.</p>}
      <ul className="rows">
        {setbacks.map(({ subject, error, failures, gone, retryAt }) => (
          <Row
            key={subject}
            aside={<Badge tone="bad">{gone ? 'gone' : counted(failures, 'failure')}</Badge>}
            detail={
              <>
                {error}. Next try: <Time at={retryAt} />
              </>
            }
          >
            <bdi className="name">{subject}</bdi>
          </Row>
        ))}
      </ul>
    </Card>
  );
}

function Webhooks({ webhooks }: Pick<Undelivered, 'webhooks'>): ReactNode {
  return (
    <Card title="Webhooks">
      {webhooks.length === 0 && <p className="quiet">None is behind.</p>}
      <ul className="rows">
        {webhooks.map(({ name, queued, oldestAt, disabled }) => (
          <Row
            key={name}
            detail={
              oldestAt !== null && (
                <>
                  The oldest was queued <Time at={oldestAt} />
                </>
              )
            }
            aside={
              <Badge tone={disabled ? 'bad' : 'warn'}>
                {disabled ? 'disabled by its 410' : `${counted(queued, 'event')} waiting`}
              </Badge>
            }
          >
            <bdi className="name">{name}</bdi>
          </Row>
        ))}
      </ul>
    </Card>
  );
}
