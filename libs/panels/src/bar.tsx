import type { ReactNode } from 'react';
import type { Tone } from './badges.js';

/** It repeats a figure that stands beside it. Any share above 0 stays visible. */
export function Bar({ share, tone = 'accent' }: { share: number; tone?: Tone }): ReactNode {
  const width = share > 0 ? Math.max(1, Math.min(100, share * 100)) : 0;
  return (
    <svg className={`bar ${tone}`} aria-hidden="true">
      <rect width={`${width.toFixed(1)}%`} height="100%" rx="3" />
    </svg>
  );
}
