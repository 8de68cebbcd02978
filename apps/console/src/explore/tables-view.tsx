import { LIST_PAGE, type TableEntry, type TableList } from '@twinlake/contracts/console';
import { counted } from '@twinlake/insight';
import { Badge, Name, ownersText, sizeText } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Empty, Loaded } from '../parts/loaded.js';
import { SectionHead } from '../parts/page-head.js';
import { Pager, usePage } from '../parts/pager.js';
import { dotted, Row } from '../parts/row.js';
import { SearchBox } from '../parts/search-box.js';
import { findingPlace, tablePlace } from '../places.js';
import { useAnswer } from '../server/answers.js';

const VIEWS = { '/explore': 'Tables', '/explore/why': 'Why not flagged?' };

export function ExploreHead(): ReactNode {
  return <SectionHead section="Explore" views={VIEWS} />;
}

export function TablesView(): ReactNode {
  const [parameters, setParameters] = useSearchParams();
  const q = parameters.get('q') ?? '';
  const page = usePage();
  const list = useAnswer<TableList>('tables', { q, page }, { isSteady: true });
  return (
    <>
      <ExploreHead />
      <div className="filters" role="search">
        <SearchBox
          label="Search tables"
          value={q}
          onSearch={(words) => {
            setParameters(words ? { q: words } : {}, { replace: q !== '' });
          }}
        />
        <span className="quiet" role="status">
          {list.data && counted(list.data.total, 'dataset')}
        </span>
      </div>
      <Loaded answer={list} what="the tables">
        {({ total, tables }) => (
          <>
            {total === 0 && q === '' && (
              <Empty title="No table is known yet">
                <a href="#/operate/connect">Connect a source</a>
              </Empty>
            )}
            {total === 0 && q !== '' && (
              <Empty title="No table matches">A name must hold every word of the search.</Empty>
            )}
            {total > 0 && tables.length === 0 && (
              <Empty title="The list has no such page">It ends earlier.</Empty>
            )}
            <ul className="card rows">
              {tables.map((table) => (
                <TableRow key={tablePlace(table)} table={table} />
              ))}
            </ul>
            <Pager page={page} pages={Math.ceil(total / LIST_PAGE)} />
          </>
        )}
      </Loaded>
    </>
  );
}

function TableRow({ table }: { table: TableEntry }): ReactNode {
  const { namespace, type, columnCount, owners, findingId } = table;
  const columns = columnCount > 0 ? counted(columnCount, 'column') : 'no schema';
  return (
    <Row
      detail={dotted(namespace, ownersText(owners), columns, sizeText(table))}
      aside={
        <>
          {type !== 'table' && <Badge>{type}</Badge>}
          {findingId !== null && (
            <a className="bare" href={findingPlace(findingId)}>
              <Badge tone="warn">has a finding</Badge>
            </a>
          )}
        </>
      }
    >
      <Name of={table} href={tablePlace(table)} />
    </Row>
  );
}
