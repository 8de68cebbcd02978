import type { ReactNode } from 'react';
import { NavLink } from 'react-router';

interface PageHeadProps {
  title: string;
  /** Shown in place of the title. */
  heading?: ReactNode;
  children?: ReactNode;
}

export function PageHead({ title, heading, children }: PageHeadProps): ReactNode {
  return (
    <div className="page-head">
      <title>{`${title} · Twinlake`}</title>
      <h1>{heading ?? title}</h1>
      {children}
    </div>
  );
}

interface SectionHeadProps {
  section: string;
  /** Each view's name, by its path. */
  views: Readonly<Record<string, string>>;
}

export function SectionHead({ section, views }: SectionHeadProps): ReactNode {
  return (
    <PageHead title={section}>
      <nav className="tabs ruled-below" aria-label={section}>
        {Object.entries(views).map(([to, label]) => (
          <NavLink key={to} to={to} end>
            {label}
          </NavLink>
        ))}
      </nav>
    </PageHead>
  );
}
