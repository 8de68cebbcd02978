import type { TableRef } from '@twinlake/contracts';
import { formatCount } from '@twinlake/insight';
import { Fragment, type ReactNode } from 'react';

interface NameProps {
  of: TableRef;
  href?: string;
  /** The namespace is shown too, unless it is that of this table. Null shows it in any case. */
  beside?: TableRef | null;
}

/** A name wraps after its separators, and a direction mark within it cannot reorder the text around it. */
export function Name({ of, href, beside = of }: NameProps): ReactNode {
  const text = (
    <bdi className="name" title={`${of.name} (${of.namespace})`}>
      {withBreaks(of.name)}
    </bdi>
  );
  return (
    <>
      {href === undefined ? text : <a href={href}>{text}</a>}
      {beside?.namespace !== of.namespace && (
        <span className="quiet namespace">
          {' '}
          in <bdi>{withBreaks(of.namespace)}</bdi>
        </span>
      )}
    </>
  );
}

export function withBreaks(name: string): ReactNode {
  return name.split(/(?<=[./_])/).map((part, place) => (
    <Fragment key={place}>
      {place > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}

interface NameListProps {
  first: readonly TableRef[];
  count: number;
  none: string;
  link?: (table: TableRef) => string;
  beside?: NameProps['beside'];
}

export function NameList({ first, count, none, link, beside }: NameListProps): ReactNode {
  if (count === 0) return <p className="quiet">{none}</p>;
  return (
    <ul className="names">
      {first.map((table, place) => (
        <li key={place}>
          <Name of={table} href={link?.(table)} beside={beside} />
        </li>
      ))}
      {count > first.length && (
        <li className="quiet">and {formatCount(count - first.length)} more</li>
      )}
    </ul>
  );
}
