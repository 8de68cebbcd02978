import 'reflect-metadata';
import type { ExecutionContext } from '@nestjs/common';
import { expect, it } from 'vitest';
import { AccessGuard } from './access-guard.js';
import { Sessions } from './sessions.js';

it.each([[[]], [[{ token: 'secret', role: 'admin' as const }]]])(
  'denies even an admin a route that declares no permission',
  async (tokens) => {
    const context = {
      getHandler: () => function undeclared() {},
      switchToHttp: () => ({ getRequest: () => ({ headers: { authorization: 'Bearer secret' } }) }),
    } as unknown as ExecutionContext;
    const guard = new AccessGuard({ tokens }, new Sessions({ tokens }, null), null);
    await expect(guard.canActivate(context)).rejects.toThrow('no permission');
  },
);
