import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from '../server/request.js';

interface LoadedProps<Answer> {
  answer: UseQueryResult<Answer>;
  /** It follows "Loading" and "Cannot load". */
  what: string;
  children: (answer: Answer) => ReactNode;
}

/** During an outage the last answer stays in view. After a refusal it does not. */
export function Loaded<Answer>({ answer, what, children }: LoadedProps<Answer>): ReactNode {
  const { data, error, failureReason, isPlaceholderData, refetch } = answer;
  const fault = error ?? (data === undefined || isPlaceholderData ? failureReason : null);
  if (fault) {
    return (
      <div className="state" role="alert">
        <b>Cannot load {what}</b>
        <p className="quiet">{fault.message}.</p>
        {fault instanceof Failure && fault.isPassing && <p className="quiet">Trying again…</p>}
        {!(fault instanceof Failure && (fault.isPassing || fault.status >= 400)) && (
          <button onClick={() => void refetch()}>Try again</button>
        )}
      </div>
    );
  }
  return data === undefined ? <Loading what={what} /> : children(data);
}

export function Loading({ what }: { what: string }): ReactNode {
  return (
    <div className="state loading quiet" role="status">
      Loading {what}…
    </div>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="state">
      <b>{title}</b>
      <p className="quiet">{children}</p>
    </div>
  );
}
