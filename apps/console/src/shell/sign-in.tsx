import { useMutation } from '@tanstack/react-query';
import type { SignInFailure } from '@twinlake/contracts/console';
import { Logo, Note } from '@twinlake/panels';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Failure, request } from '../server/request.js';

const PLACE = 'twinlake.place';

const FAILURES: Record<SignInFailure, string> = {
  declined: 'The identity provider did not sign you in.',
  'no-role': 'None of your groups may use the console. Ask an admin of Twinlake for a role.',
  expired: 'The sign-in took too long, or began in another browser. Try again.',
  unreachable: 'Twinlake cannot reach the identity provider. Try again later.',
  failed: "The identity provider's answer was not valid. The server's log has the cause.",
};

/** No server sees what follows the `#`, so the browser keeps it during the visit to the provider. */
export function resumePlace(): void {
  const place = sessionStorage.getItem(PLACE);
  if (place === null || location.hash.includes('sign-in=')) return;
  sessionStorage.removeItem(PLACE);
  if (['', '#/'].includes(location.hash)) history.replaceState(null, '', place);
}

export function SignIn({
  ways,
  hasEnded,
}: {
  ways: readonly string[];
  hasEnded: boolean;
}): ReactNode {
  const [parameters] = useSearchParams();
  const [failure, text] =
    Object.entries(FAILURES).find(([name]) => name === parameters.get('sign-in')) ?? [];
  const keepPlace = (): void => {
    if (!failure && location.hash) sessionStorage.setItem(PLACE, location.hash);
  };
  return (
    <main className="doorway">
      <title>Sign in · Twinlake</title>
      <div className="card">
        <Logo />
        <h1>Sign in</h1>
        {text && <Note tone="bad">{text}</Note>}
        {hasEnded && <Note>Your session has ended. Sign in to go on where you were.</Note>}
        {ways.includes('oidc') && (
          <a
            className="button primary"
            href={failure === 'no-role' ? 'auth/login?choose' : 'auth/login'}
            onClick={keepPlace}
          >
            {failure === 'no-role' ? 'Sign in as someone else' : 'Sign in with single sign-on'}
          </a>
        )}
        {ways.includes('token') && <TokenForm isOnlyWay={!ways.includes('oidc')} />}
      </div>
    </main>
  );
}

function TokenForm({ isOnlyWay }: { isOnlyWay: boolean }): ReactNode {
  const [token, setToken] = useState('');
  const begin = useMutation({ mutationFn: () => beginSession(token.trim()) });
  return (
    <form
      className={isOnlyWay ? 'stack' : 'stack ruled'}
      onSubmit={(event) => {
        event.preventDefault();
        begin.mutate();
      }}
    >
      <label className="field">
        Access token
        <input
          type="password"
          required
          pattern="\s*[!-~]+\s*"
          title="A token has no spaces or accents"
          autoComplete="current-password"
          value={token}
          onChange={({ target }) => {
            setToken(target.value);
          }}
        />
      </label>
      {begin.error && <Note tone="bad">{begin.error.message}.</Note>}
      <button className={isOnlyWay ? 'primary' : undefined} disabled={begin.isPending}>
        Sign in with a token
      </button>
    </form>
  );
}

/** The token is traded for a cookie that scripts cannot read, and is stored nowhere. */
async function beginSession(token: string): Promise<void> {
  const asking = (advice: string) => (fault: unknown) => {
    throw fault instanceof Failure && fault.status === 401 ? new Error(advice) : fault;
  };
  const headers = { Authorization: `Bearer ${token}` };
  await request('api/v1/session', { method: 'POST', headers }).catch(
    asking('The server knows no such token'),
  );
  await request('api/v1/session').catch(
    asking('The browser did not keep the session. It needs cookies, and HTTPS beyond localhost'),
  );
  location.reload();
}
