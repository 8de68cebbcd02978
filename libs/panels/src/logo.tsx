import type { ReactNode } from 'react';

export function Logo(): ReactNode {
  return (
    <span className="logo">
      <svg viewBox="0 0 24 24" width="22" height="22" aria-hidden="true">
        <rect x="2" y="2" width="14" height="14" rx="4" fill="currentColor" opacity="0.4" />
        <rect x="8" y="8" width="14" height="14" rx="4" fill="currentColor" />
      </svg>
      Twinlake
    </span>
  );
}
