import type { ReactNode } from 'react';
import type { Tone } from './badges.js';

interface CardProps {
  title: string;
  /** A few words, or a control, at the other end of the title's line. */
  aside?: ReactNode;
  /** 3 for a card within a section that has a heading of its own. */
  level?: 2 | 3;
  children: ReactNode;
}

export function Card({ title, aside, level = 2, children }: CardProps): ReactNode {
  const Heading = level === 2 ? 'h2' : 'h3';
  return (
    <section className="card">
      <div className="card-head">
        <Heading>{title}</Heading>
        {aside && <div className="quiet">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

export function Note({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div className={`note ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      {children}
    </div>
  );
}
