import type { QueueFilter, QueuePage, Survey } from '@twinlake/contracts/console';
import { counted } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { Empty, Loaded } from '../parts/loaded.js';
import { PageHead } from '../parts/page-head.js';
import { Pager, usePage } from '../parts/pager.js';
import { queuePlace } from '../places.js';
import { useAnswer } from '../server/answers.js';
import { FACETS, Filters } from './filters.js';
import { Worklist } from './worklist.js';

export function ReviewView(): ReactNode {
  const [parameters] = useSearchParams();
  const { search } = useLocation();
  const filter: QueueFilter = Object.fromEntries(
    [...parameters].filter(
      ([name, value]) => value && (name in FACETS || /^(q|keeper)$/.test(name)),
    ),
  );
  const queue = useAnswer<QueuePage>('queue', { ...filter, page: usePage() }, { isSteady: true });
  return (
    <>
      <PageHead title="Review">
        <p className="quiet" role="status">
          {queue.data
            ? `${counted(queue.data.total, 'finding')} under ${counted(queue.data.keepers, 'keeper')}, best first`
            : '\u00a0'}
        </p>
      </PageHead>
      <Filters filter={filter} facets={queue.data?.facets} />
      <Loaded answer={queue} what="the findings">
        {({ total, groups, barred, page, pages }) => (
          <Worklist key={search} {...{ groups, barred, filter }}>
            {total === 0 && <NoFindings isFiltered={Object.keys(filter).length > 0} />}
            <Pager page={page} pages={pages} />
          </Worklist>
        )}
      </Loaded>
    </>
  );
}

function NoFindings({ isFiltered }: { isFiltered: boolean }): ReactNode {
  const survey = useAnswer<Survey>('lake').data;
  if (isFiltered) {
    return (
      <Empty title="No finding matches">
        <a href={queuePlace()}>Show all findings</a>
      </Empty>
    );
  }
  return survey?.coverage.datasets === 0 ? (
    <Empty title="No table is known yet">
      <a href="#/operate/connect">Connect a source</a>
    </Empty>
  ) : (
    <Empty title="Nothing to review">A new finding appears here as soon as it is detected.</Empty>
  );
}
