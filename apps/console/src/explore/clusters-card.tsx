import type { TablePage } from '@twinlake/contracts/console';
import { counted, formatCount } from '@twinlake/insight';
import { Card, Name } from '@twinlake/panels';
import { Fragment, type ReactNode } from 'react';
import { Row } from '../parts/row.js';
import { tablePlace, whyPlace } from '../places.js';

const COLUMNS = {
  same: 'the same as this one',
  more: "all of this one's among them",
  fewer: 'all of them in this one',
  other: 'neither has all of the other',
};

export function ClustersCard({ page }: { page: TablePage }): ReactNode {
  const { count, first } = page.clusters;
  const shared = first.filter(({ tables }) => tables.length > 0);
  return (
    <Card
      title="Schema cluster"
      aside={count > first.length && `${first.length} of its ${formatCount(count)} clusters`}
    >
      {shared.length === 0 && (
        <p className="quiet">No other table's columns contain these, or are contained in them.</p>
      )}
      {shared.map(({ centre, columnCount, count: size, tables }) => (
        <Fragment key={tablePlace(centre)}>
          <p className="quiet">
            {counted(size, 'table')} within the {counted(columnCount, 'column')} of{' '}
            <Name of={centre} />
            {size > tables.length + 1 && `. The nearest ${tables.length}:`}
          </p>
          <ul className="rows">
            {tables.map((table) => (
              <Row
                key={tablePlace(table)}
                detail={`${counted(table.columnCount, 'column')}, ${COLUMNS[table.columns]}`}
                aside={<a href={whyPlace(page, table)}>Compare</a>}
              >
                <Name of={table} href={tablePlace(table)} />
              </Row>
            ))}
          </ul>
        </Fragment>
      ))}
    </Card>
  );
}
