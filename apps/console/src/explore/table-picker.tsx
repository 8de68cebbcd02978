import type { TableRef } from '@twinlake/contracts';
import type { TableList } from '@twinlake/contracts/console';
import { Card, Name, NameList } from '@twinlake/panels';
import { useState, type ReactNode } from 'react';
import { Loaded } from '../parts/loaded.js';
import { SearchBox } from '../parts/search-box.js';
import { tablePlace } from '../places.js';
import { useAnswer } from '../server/answers.js';

const OFFERED = 6;

interface TablePickerProps {
  title: string;
  chosen: TableRef | null;
  /** The address at which another table, or none, is chosen. */
  link: (table: TableRef | null) => string;
}

export function TablePicker({ title, chosen, link }: TablePickerProps): ReactNode {
  const [words, setWords] = useState('');
  if (chosen) {
    return (
      <Card title={title} aside={<a href={link(null)}>Change</a>}>
        <div>
          <Name of={chosen} href={tablePlace(chosen)} />
          <div className="detail">{chosen.namespace}</div>
        </div>
      </Card>
    );
  }
  return (
    <Card title={title}>
      <SearchBox label={`Find ${title.toLowerCase()}`} value={words} onSearch={setWords} />
      {words.trim() !== '' && <Offers words={words} link={link} />}
    </Card>
  );
}

function Offers({ words, link }: { words: string; link: (table: TableRef) => string }): ReactNode {
  const list = useAnswer<TableList>('tables', { q: words }, { isSteady: true });
  return (
    <Loaded answer={list} what="the tables">
      {({ total, tables }) => (
        <NameList
          first={tables.slice(0, OFFERED)}
          count={total}
          link={link}
          none="No table matches."
        />
      )}
    </Loaded>
  );
}
