import { useIsFetching } from '@tanstack/react-query';
import { ArrowHead, Logo, Note, Now } from '@twinlake/panels';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { NavLink, useLocation } from 'react-router';
import { useLiveAnswers, type Connection } from '../server/live.js';
import { Account } from './account.js';
import { CrashGuard } from './crash-guard.js';

const SECTIONS = {
  '/': 'Overview',
  '/findings': 'Review',
  '/explore': 'Explore',
  '/operate': 'Operate',
};

const CONNECTIONS: Record<Connection, string> = {
  connecting: 'Connecting',
  live: 'Live',
  lost: 'Reconnecting',
};

export function Frame({ children }: { children: ReactNode }): ReactNode {
  const connection = useLiveAnswers();
  const failing = useIsFetching({ predicate: ({ state }) => state.fetchFailureCount > 0 });
  const { pathname, search } = useLocation();
  // Each table is a page of its own, though all have one path.
  const page = pathname === '/explore/table' ? pathname + search : pathname;
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    window.scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [page]);

  return (
    <Now value={useNow()}>
      <header className="top">
        <a className="bare" href="#/">
          <Logo />
        </a>
        <nav className="tabs" aria-label="Sections">
          {Object.entries(SECTIONS).map(([to, label]) => (
            <NavLink key={to} to={to}>
              {label}
            </NavLink>
          ))}
        </nav>
        <span className={`connection ${connection}`} role="status">
          {CONNECTIONS[connection]}
        </span>
        <Account />
      </header>
      <main className="page" ref={main} tabIndex={-1}>
        <ArrowHead />
        {failing > 0 && (
          <Note tone="warn">
            The latest data cannot be loaded, so what you see may be out of date. The console keeps
            trying.
          </Note>
        )}
        <CrashGuard key={page}>{children}</CrashGuard>
      </main>
    </Now>
  );
}

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const clock = setInterval(() => {
      setNow(Date.now());
    }, 20_000);
    return () => {
      clearInterval(clock);
    };
  }, []);
  return now;
}
