import { HttpStatus } from '@nestjs/common';
import { sessionSchema } from '@twinlake/contracts/console';
import { CALLBACK_PATH, type Route } from '@twinlake/service';
import { z } from 'zod';

const noProvider = { 404: 'auth.oidc is not configured' };

export const SESSION_ROUTES = {
  session: {
    id: 'getSession',
    method: 'get',
    path: '/api/v1/session',
    permission: 'read',
    summary: 'Say who the caller is, and what they may do',
    answer: { description: 'The caller', schema: sessionSchema },
  },
  begin: {
    id: 'beginSession',
    method: 'post',
    path: '/api/v1/session',
    permission: 'read',
    summary: 'Exchange a configured token for a session cookie',
    answer: { description: 'The cookie is set', status: HttpStatus.NO_CONTENT },
    refusals: { 400: 'The request has no token from auth.tokens' },
  },
  logout: {
    id: 'endSession',
    method: 'post',
    path: '/auth/logout',
    permission: 'read',
    summary: 'End the session',
    answer: { description: 'The cookie is of no use any more', status: HttpStatus.NO_CONTENT },
  },
  login: {
    id: 'beginLogin',
    method: 'get',
    path: '/auth/login',
    permission: 'public',
    summary: 'Send a browser to the identity provider',
    parameters: {
      query: z.object({
        choose: z.string().describe('If given, the provider asks for an account anew').optional(),
      }),
    },
    answer: { description: 'A redirect to the provider', status: HttpStatus.FOUND },
    refusals: noProvider,
  },
  callback: {
    id: 'finishLogin',
    method: 'get',
    path: CALLBACK_PATH,
    permission: 'public',
    summary: "Take the identity provider's answer, and begin a session",
    answer: { description: 'A redirect to the console', status: HttpStatus.FOUND },
    refusals: noProvider,
  },
} satisfies Record<string, Route>;
