import { z } from 'zod';
import { PERMISSIONS, ROLES } from '../auth-settings.js';

export const sessionSchema = z.object({
  name: z.string().describe('As the audit log gives it'),
  roles: z.array(z.enum(ROLES)).readonly(),
  permissions: z.array(z.enum(PERMISSIONS)),
  via: z.enum(['loopback', 'token', 'session']),
  csrfToken: z
    .string()
    .nullable()
    .describe("A session's POST requests carry it in the header Twinlake-CSRF-Token"),
});

export type Session = z.infer<typeof sessionSchema>;

/** Why a visit to the identity provider did not end in a session. */
export type SignInFailure = 'declined' | 'no-role' | 'expired' | 'unreachable' | 'failed';
