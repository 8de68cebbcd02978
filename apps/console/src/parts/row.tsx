import type { ReactNode } from 'react';

interface RowProps {
  /** What the row is about. */
  children: ReactNode;
  detail?: ReactNode;
  aside?: ReactNode;
}

/** An item for a list of the class `rows`. On a narrow screen its aside moves below the rest. */
export function Row({ children, detail, aside }: RowProps): ReactNode {
  return (
    <li className="row">
      <div className="row-text">
        <div>{children}</div>
        {detail && <div className="detail">{detail}</div>}
      </div>
      {aside && <div className="badges">{aside}</div>}
    </li>
  );
}

/** Those of the parts that are known, in one line. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
