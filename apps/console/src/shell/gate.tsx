import { useQuery } from '@tanstack/react-query';
import type { Session } from '@twinlake/contracts/console';
import { useState, type ReactNode } from 'react';
import { Loaded } from '../parts/loaded.js';
import { SESSION_KEY } from '../server/answers.js';
import { Failure, request } from '../server/request.js';
import { SignedIn } from '../server/session.js';
import { SignIn } from './sign-in.js';

type Standing = { session: Session } | { ways: string[] };

/** Shows its children to those whom the server knows, and the ways to sign in to all others. */
export function Gate({ children }: { children: ReactNode }): ReactNode {
  const standing = useQuery({ queryKey: SESSION_KEY, queryFn: askStanding });
  const { data } = standing;
  const [wasSignedIn, setWasSignedIn] = useState(false);
  if (data && 'session' in data && !wasSignedIn) setWasSignedIn(true);
  if (data && 'session' in data) return <SignedIn value={data.session}>{children}</SignedIn>;
  if (data) return <SignIn ways={data.ways} hasEnded={wasSignedIn} />;
  return (
    <main className="doorway">
      <h1 className="unseen">Twinlake</h1>
      <Loaded answer={standing} what="the console">
        {() => null}
      </Loaded>
    </main>
  );
}

async function askStanding(): Promise<Standing> {
  try {
    return { session: await request<Session>('api/v1/session') };
  } catch (fault) {
    if (!(fault instanceof Failure) || fault.status !== 401) throw fault;
    return { ways: fault.headers.get('Twinlake-Sign-In')?.split(', ') ?? [] };
  }
}
