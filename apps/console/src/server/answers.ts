import { keepPreviousData, QueryCache, QueryClient, useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { queryOf, type Parameters } from '../places.js';
import { Failure, request } from './request.js';

/** For what changes without a finding event: counts, removals, deliveries. */
const RENEW_MILLIS = 15_000;
const HURRIED_MILLIS = 1500;
const RETRY_MILLIS = 2000;

export const SESSION_KEY = ['session'];

/** The server's latest answers. A question that an outage stops is asked until it is answered. */
export const answers: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  defaultOptions: {
    // A browser that believes itself offline can still reach a server on its own machine.
    mutations: { networkMode: 'always', onError: noticeSignOut },
    queries: {
      networkMode: 'always',
      retry: (_failures, fault) => fault instanceof Failure && fault.isPassing,
      retryDelay: RETRY_MILLIS,
    },
  },
});

function noticeSignOut(fault: Error): void {
  if (!(fault instanceof Failure) || fault.status !== 401) return;
  void answers.invalidateQueries({ queryKey: SESSION_KEY });
}

/** It waits for the new answers, but not for the end of an outage. */
export async function renewAnswers(): Promise<void> {
  const patience = new Promise((resolve) => setTimeout(resolve, 5000));
  await Promise.race([answers.invalidateQueries({ queryKey: ['answer'] }), patience]);
}

interface Asking<Answer> {
  /** Shows the last answer until the next one has come, so that a list does not blink. */
  isSteady?: boolean;
  /** Whether the answer is about to change. */
  isUnsettled?: (answer: Answer) => boolean;
}

export function useAnswer<Answer>(
  route: string,
  parameters: Parameters = {},
  { isSteady, isUnsettled }: Asking<Answer> = {},
): UseQueryResult<Answer> {
  const path = `api/v1/${route}${queryOf(parameters)}`;
  return useQuery({
    queryKey: ['answer', path],
    queryFn: ({ signal }) => request<Answer>(path, { signal }),
    placeholderData: isSteady ? keepPreviousData : undefined,
    refetchInterval: ({ state: { data } }) =>
      data !== undefined && isUnsettled?.(data) ? HURRIED_MILLIS : RENEW_MILLIS,
  });
}
