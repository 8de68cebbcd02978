import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '../server/request.js';
import { useSession } from '../server/session.js';

export function Account(): ReactNode {
  const { name, roles, via, csrfToken } = useSession();
  const headers = { 'Twinlake-CSRF-Token': csrfToken ?? '' };
  const signOut = useMutation({
    mutationFn: () => request('auth/logout', { method: 'POST', headers }),
    // A new page has none of this user's data in its memory.
    onSuccess: () => {
      location.reload();
    },
  });
  if (via === 'loopback') {
    return (
      <span
        className="account quiet"
        title="No credentials are set, so only this machine is served"
      >
        Local admin
      </span>
    );
  }
  return (
    <span className="account">
      <span className="clip" title={name}>
        <bdi>{name}</bdi> <span className="quiet">{roles.join(', ')}</span>
      </span>
      {via === 'session' && (
        <button
          className="small"
          onClick={() => {
            signOut.mutate();
          }}
        >
          {signOut.isError ? 'Not signed out. Try again' : 'Sign out'}
        </button>
      )}
    </span>
  );
}
