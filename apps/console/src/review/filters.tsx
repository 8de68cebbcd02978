import type { Facet, QueueFilter, QueuePage } from '@twinlake/contracts/console';
import { formatCount } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { SearchBox } from '../parts/search-box.js';
import { queryOf, queuePlace } from '../places.js';

export const FACETS: Record<Facet, string> = {
  confidence: 'Confidence',
  action: 'Next step',
  domain: 'Domain',
  layer: 'Layer',
  owner: 'Owner',
};

const LONGEST_OPTION = 60;

interface FiltersProps {
  filter: QueueFilter;
  facets: QueuePage['facets'] | undefined;
}

export function Filters({ filter, facets }: FiltersProps): ReactNode {
  const navigate = useNavigate();
  const set = (name: keyof QueueFilter, value: string): void => {
    const search = queryOf({ ...filter, [name]: value || undefined });
    // A search is one step of the browser's history, however many letters it has.
    void navigate({ search }, { replace: name === 'q' && filter.q !== undefined });
  };
  return (
    <div className="filters" role="search">
      <SearchBox
        label="Search tables and owners"
        value={filter.q ?? ''}
        onSearch={(words) => {
          set('q', words);
        }}
      />
      {(Object.keys(FACETS) as Facet[]).map((facet) => (
        <select
          key={facet}
          aria-label={FACETS[facet]}
          className={filter[facet] === undefined ? undefined : 'chosen'}
          value={filter[facet] ?? ''}
          onChange={({ target }) => {
            set(facet, target.value);
          }}
        >
          <option value="">{FACETS[facet]}: any</option>
          {optionsOf(facets?.[facet] ?? [], filter[facet]).map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      ))}
      {Object.keys(filter).length > 0 && (
        <a href={queuePlace()}>{filter.keeper === undefined ? 'Clear' : 'All keepers'}</a>
      )}
    </div>
  );
}

/** The chosen value is always among them, though no finding may have it. */
function optionsOf(
  counts: QueuePage['facets'][Facet],
  chosen: string | undefined,
): { value: string; label: string }[] {
  const cut = (value: string): string =>
    value.length > LONGEST_OPTION ? `${value.slice(0, LONGEST_OPTION)}…` : value;
  const options = counts.map(({ value, count }) => ({
    value,
    label: `${cut(value)} (${formatCount(count)})`,
  }));
  const isListed = chosen === undefined || counts.some(({ value }) => value === chosen);
  return isListed ? options : [{ value: chosen, label: cut(chosen) }, ...options];
}
