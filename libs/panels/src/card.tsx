import type { ReactNode } from 'react';
import type { Tone } from './badges.js';

interface CardProps {
  title: string;
  /** A few words, or a control, at the other end of the title's line. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Card({ title, aside, children }: CardProps): ReactNode {
  return (
    <section className="card">
      <div className="card-head">
        <h2>{title}</h2>
        {aside && <div className="quiet">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

export function Note({
  tone = 'plain',
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={`note ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      {children}
    </div>
  );
}
