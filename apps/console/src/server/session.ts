import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Session } from '@twinlake/contracts/console';
import { createContext, use } from 'react';
import { renewAnswers } from './answers.js';
import { request } from './request.js';

export const SignedIn = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SignedIn);
  if (!session) throw new Error('A view was shown outside the gate');
  return session;
}

/** A POST in the user's name. It stays pending until the views show what it did. */
export function useCommand<Answer = unknown>(
  path: string,
): UseMutationResult<Answer, Error, object> {
  const { csrfToken } = useSession();
  const headers = { 'Content-Type': 'application/json', 'Twinlake-CSRF-Token': csrfToken ?? '' };
  return useMutation({
    mutationFn: (body) =>
      request<Answer>(path, { method: 'POST', headers, body: JSON.stringify(body) }),
    onSuccess: renewAnswers,
  });
}
