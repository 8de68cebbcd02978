import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { NavigationType, useNavigationType } from 'react-router';
import { ACTIONS, SOFT_ACTIONS } from '../decide/actions.js';

const ROW = '[data-finding]';
const TYPING = 'input:not([type=checkbox]), select, dialog';

const rows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(ROW)];

export function focusRow(place: number): void {
  const all = rows();
  const link = all[Math.max(0, Math.min(place, all.length - 1))]?.querySelector('a');
  (link ?? document.querySelector('main'))?.focus();
}

/** The row that was last opened. It outlives the queue's view. */
let opened: { id: string | undefined; place: number } | null = null;

/** After Back, the cursor is where it was, or on the next row if that finding has closed. */
export function useReturningFocus(): void {
  const isReturn = useNavigationType() === NavigationType.Pop;
  useEffect(() => {
    const last = isReturn ? opened : null;
    // The frame takes the focus when a page opens, and this must come after.
    const frame = requestAnimationFrame(() => {
      const place = rows().findIndex((row) => row.dataset.finding === last?.id);
      if (last) focusRow(place < 0 ? last.place : place);
    });
    const remember = ({ target }: MouseEvent): void => {
      const row = (target as Element).closest(`${ROW} a`)?.closest<HTMLElement>(ROW);
      opened = row ? { id: row.dataset.finding, place: rows().indexOf(row) } : null;
    };
    document.addEventListener('click', remember);
    return () => {
      cancelAnimationFrame(frame);
      document.removeEventListener('click', remember);
    };
  }, [isReturn]);
}

/**
 * The cursor is the browser's own focus, so it stays on its finding when new ones arrive above it.
 * `onKey` gets the keys that do not move it, and says whether it had a use for them.
 */
export function useQueueKeys(onKey: (key: string, findingId?: string) => boolean): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.target as HTMLElement;
    if (ctrlKey || metaKey || altKey || document.querySelector('dialog[open]')) return;
    const row = target.closest<HTMLElement>(ROW);
    const place = row ? rows().indexOf(row) : -1;
    if (target.matches('[type=search]') && ['ArrowDown', 'Enter'].includes(key)) focusRow(0);
    else if (target.closest(TYPING)) return;
    else if (key === 'j' || (row && key === 'ArrowDown')) focusRow(place + 1);
    else if (key === 'k' || (row && key === 'ArrowUp')) focusRow(place - 1);
    else if (key === '/') document.querySelector<HTMLElement>('[type=search]')?.focus();
    else if (!onKey(key, row?.dataset.finding)) return;
    event.preventDefault();
  });
  useEffect(() => {
    document.addEventListener('keydown', handle);
    return () => {
      document.removeEventListener('keydown', handle);
    };
  }, []);
}

export function KeyHints({ mayDecide }: { mayDecide: boolean }): ReactNode {
  const deciding = Object.entries(SOFT_ACTIONS).map(([key, action]) => [
    key,
    ACTIONS[action].label,
  ]);
  const hints = [
    ...Object.entries({ j: 'Next', k: 'Previous', Enter: 'Open', '/': 'Search' }),
    ...(mayDecide ? [['x', 'Select'], ...deciding] : []),
  ];
  return (
    <ul className="inline-list quiet key-hints" aria-label="Keys">
      {hints.map(([key, label]) => (
        <li key={key}>
          <kbd>{key}</kbd> {label}
        </li>
      ))}
    </ul>
  );
}
