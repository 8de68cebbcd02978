import type { ColumnRow } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Badge, type Tone } from './badges.js';
import { withBreaks } from './name.js';

const MATCHES: Record<NonNullable<ColumnRow['match']>, [Tone, string]> = {
  name: ['plain', 'same name'],
  'column-lineage': ['info', 'by lineage'],
  sql: ['info', 'by SQL'],
  spelling: ['warn', 'by spelling'],
  synonym: ['warn', 'by synonym'],
};

export function ColumnTable({ rows }: { rows: readonly ColumnRow[] }): ReactNode {
  return (
    <table className="column-table">
      <thead>
        <tr>
          <th scope="col">Copy</th>
          <th scope="col">Match</th>
          <th scope="col">Keeper</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr key={place}>
            <ColumnCell column={row.column} />
            <td>
              <Match row={row} />
            </td>
            <ColumnCell column={row.keeperColumn} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function ColumnCell({ column }: { column: ColumnRow['column'] }): ReactNode {
  return (
    <td>
      <bdi className="name">{column && withBreaks(column.name)}</bdi>{' '}
      <bdi className="quiet">{column?.type}</bdi>
    </td>
  );
}

function Match({ row: { column, keeperColumn, match } }: { row: ColumnRow }): ReactNode {
  if (match === null) {
    return column ? <Badge tone="bad">no match</Badge> : <span className="quiet">keeper only</span>;
  }
  const [tone, text] = MATCHES[match];
  const types = [column?.type, keeperColumn?.type].map((type) => type?.toLowerCase());
  return (
    <>
      <Badge tone={tone}>{text}</Badge>{' '}
      {types.every(Boolean) && types[0] !== types[1] && <Badge tone="warn">other type</Badge>}
    </>
  );
}
