import { Module, type DynamicModule } from '@nestjs/common';
import { ApiModule } from '@twinlake/api';
import type { Service, Settings } from '@twinlake/contracts';
import { DetectorModule } from '@twinlake/detector';
import { IngestModule, LINEAGE_ROUTES } from '@twinlake/ingest';
import { NotifierModule, SLACK_ROUTES, SlackModule, TellingModule } from '@twinlake/notifier';
import { PROBE_ROUTES, ServiceModule } from '@twinlake/service';
import { VerifierModule } from '@twinlake/verifier';
import type { Adapters } from './adapters.js';
import { providersOf } from './providers.js';

/** Some or all of the services, on one set of adapters. */
@Module({})
export class ServerModule {
  static register(
    services: readonly Service[],
    settings: Settings,
    adapters: Adapters,
    consoleFolder: string,
  ): DynamicModule {
    const cluster = adapters.kafka !== null;
    const otherRoutes = [
      ...(services.includes('ingest') ? Object.values(LINEAGE_ROUTES) : []),
      ...(services.includes('notifier') ? Object.values(SLACK_ROUTES) : []),
      ...Object.values(PROBE_ROUTES),
    ];
    const modules: Record<Service, () => DynamicModule> = {
      ingest: () => IngestModule.register(settings, { kafka: cluster }),
      detector: () => DetectorModule.register(settings, { cluster }),
      verifier: () => VerifierModule.register(settings),
      notifier: () =>
        NotifierModule.register(settings.notify, { source: cluster ? 'kafka' : 'feed' }),
      api: () => ApiModule.register(otherRoutes, settings, consoleFolder),
    };
    const providers = providersOf(adapters, settings);
    return {
      module: ServerModule,
      global: true,
      imports: [
        ServiceModule.register(settings.auth, adapters.state?.store.sessions ?? null),
        ...services.map((name) => modules[name]()),
        ...(services.includes('notifier') ? [SlackModule.register(settings)] : []),
        ...(services.includes('notifier') && adapters.state
          ? [TellingModule.register(settings, adapters.state.store, { cluster })]
          : []),
      ],
      providers,
      exports: providers,
    };
  }
}
