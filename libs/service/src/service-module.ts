import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import type { AuthSettings } from '@twinlake/contracts';
import type { SessionRepository } from '@twinlake/store';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { AccessGuard } from './access/access-guard.js';
import { CALLBACK_PATH, IdentityProvider } from './access/identity-provider.js';
import { Sessions } from './access/sessions.js';
import { ErrorFilter } from './error-filter.js';
import { ProbeController } from './probe-controller.js';
import { Readiness } from './readiness.js';

/** What a process has once, whichever services it runs: probes, metrics, access and errors. */
@Module({})
export class ServiceModule {
  static register(auth: AuthSettings, repository: SessionRepository | null): DynamicModule {
    const registry = new Registry();
    collectDefaultMetrics({ register: registry });
    const sessions = new Sessions(auth, repository);
    const provider = auth.oidc
      ? new IdentityProvider(auth.oidc, `${auth.url ?? ''}${CALLBACK_PATH}`)
      : null;
    return {
      module: ServiceModule,
      global: true,
      controllers: [ProbeController],
      providers: [
        Readiness,
        { provide: Registry, useValue: registry },
        { provide: Sessions, useValue: sessions },
        { provide: IdentityProvider, useValue: provider },
        { provide: APP_GUARD, useValue: new AccessGuard(auth, sessions, provider) },
        { provide: APP_FILTER, useClass: ErrorFilter },
      ],
      exports: [Readiness, Registry, Sessions, IdentityProvider],
    };
  }
}
