import { formatCount } from '@twinlake/insight';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';

/** The page that the address names. Nonsense there means the first. */
export function usePage(): number {
  const [parameters] = useSearchParams();
  const page = Number(parameters.get('page'));
  return Number.isSafeInteger(page) && page > 0 ? page : 1;
}

export function Pager({ page, pages }: { page: number; pages: number }): ReactNode {
  if (page === 1 && pages <= 1) return null;
  const before = Math.max(1, Math.min(page - 1, pages));
  return (
    <nav className="pager" aria-label="Pages">
      {page > 1 && <Turn label="Previous" name="page" value={String(before)} />}
      <span className="quiet">
        Page {formatCount(page)} of {formatCount(Math.max(1, pages))}
      </span>
      {page < pages && <Turn label="Next" name="page" value={String(page + 1)} />}
    </nav>
  );
}

export function useCursor(): string | null {
  return useSearchParams()[0].get('cursor');
}

/** For a list that can only be read onwards. */
export function CursorPager({ next }: { next: string | null }): ReactNode {
  const cursor = useCursor();
  if (cursor === null && next === null) return null;
  return (
    <nav className="pager" aria-label="Pages">
      {cursor !== null && <Turn label="First" name="cursor" value={null} />}
      {next !== null && <Turn label="Next" name="cursor" value={next} />}
    </nav>
  );
}

function Turn(props: { label: string; name: string; value: string | null }): ReactNode {
  const parameters = new URLSearchParams(useSearchParams()[0]);
  if (props.value === null) parameters.delete(props.name);
  else parameters.set(props.name, props.value);
  return (
    <Link
      className="button"
      to={{ search: parameters.toString() }}
      onClick={() => {
        window.scrollTo(0, 0);
      }}
    >
      {props.label}
    </Link>
  );
}
