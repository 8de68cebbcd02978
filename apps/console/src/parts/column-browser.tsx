import { searchable, wordsOf } from '@twinlake/contracts';
import { formatCount } from '@twinlake/insight';
import { useState, type ReactNode } from 'react';
import { SearchBox } from './search-box.js';

const AT_FIRST = 20;
const STEP = 200;

interface ColumnBrowserProps<Column> {
  columns: readonly Column[];
  textOf: (column: Column) => string;
  children: (shown: readonly Column[]) => ReactNode;
}

/** A table may have 10,000 columns, so a few are shown, and the rest are searched or asked for. */
export function ColumnBrowser<Column>(props: ColumnBrowserProps<Column>): ReactNode {
  const { columns, textOf, children } = props;
  const [search, setSearch] = useState('');
  const [most, setMost] = useState(AT_FIRST);
  const words = wordsOf(search);
  const found = columns.filter((column) =>
    words.every((word) => searchable(textOf(column)).includes(word)),
  );
  return (
    <>
      {columns.length > AT_FIRST && (
        <SearchBox label="Find a column" value={search} onSearch={setSearch} />
      )}
      {found.length > 0 ? children(found.slice(0, most)) : <p className="quiet">No such column.</p>}
      {found.length > most && (
        <p className="badges">
          <button
            onClick={() => {
              setMost(most + STEP);
            }}
          >
            Show more
          </button>
          <span className="quiet">
            {formatCount(most)} of {formatCount(found.length)}
          </span>
        </p>
      )}
    </>
  );
}
