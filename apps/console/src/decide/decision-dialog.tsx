import type { DecisionAction } from '@twinlake/contracts';
import { Note } from '@twinlake/panels';
import { useId, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { ACTIONS } from './actions.js';

/** The most that the server takes. */
const LONGEST_REASON = 2000;

export interface DecisionFields {
  action: DecisionAction;
  reason: string | null;
  until: string | null;
}

interface DecisionDialogProps {
  action: DecisionAction;
  /** In place of the action's own. */
  label?: string;
  command: { isPending: boolean; error: Error | null };
  isBarred?: boolean;
  onDecide: (fields: DecisionFields) => void;
  onClose: () => void;
  /** What the decision is about. */
  children: ReactNode;
}

export function DecisionDialog(props: DecisionDialogProps): ReactNode {
  const { action, command, isBarred = false, onDecide, onClose, children } = props;
  const { label = ACTIONS[action].label } = props;
  const { meaning } = ACTIONS[action];
  const [reason, setReason] = useState('');
  const [until, setUntil] = useState('');
  const [today] = useState(() => new Date().toISOString().slice(0, 10));
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.focus();
    // A dialog that is taken off the page, and not closed, gives the focus back to nothing.
    return () => {
      queueMicrotask(() => {
        if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
      });
    };
  }, []);

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!command.isPending)
            onDecide({ action, reason: reason || null, until: until || null });
        }}
      >
        <div className="page-head">
          <h2 id={titleId}>{label}</h2>
          <p className="quiet">{meaning}</p>
        </div>
        {children}
        {!isBarred && (
          <label className="field">
            {action === 'keep' ? 'Reason' : 'Reason (optional)'}
            <input
              required={action === 'keep'}
              maxLength={LONGEST_REASON}
              value={reason}
              onChange={({ target }) => {
                setReason(target.value);
              }}
            />
          </label>
        )}
        {(action === 'keep' || action === 'snooze') && (
          <label className="field">
            Until ({action === 'keep' ? 'for good' : 'for 30 days'} if left empty)
            <input
              type="date"
              min={today}
              value={until}
              onChange={({ target }) => {
                setUntil(target.value);
              }}
            />
          </label>
        )}
        {command.error && <Note tone="bad">{command.error.message}.</Note>}
        <div className="buttons end">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className={action === 'remove' ? 'danger' : 'primary'} disabled={isBarred}>
            {command.isPending ? 'Recording…' : label}
          </button>
        </div>
      </form>
    </dialog>
  );
}
