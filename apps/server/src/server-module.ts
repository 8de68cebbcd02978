import { Module, type DynamicModule, type Provider } from '@nestjs/common';
import { ApiModule, DeadLetters } from '@twinlake/api';
import type { Service, Settings } from '@twinlake/contracts';
import { DecisionDesk, Upkeep } from '@twinlake/decisions';
import { Detector, DetectorModule, EngineGuide } from '@twinlake/detector';
import { IngestModule, LINEAGE_ROUTES } from '@twinlake/ingest';
import { EventFeed, FactLog, Publisher } from '@twinlake/messaging';
import { NotifierModule, SLACK_ROUTES, SlackModule, TellingModule } from '@twinlake/notifier';
import {
  DetectorProgress,
  LakeGuide,
  PROBE_ROUTES,
  RemoteGuide,
  ServiceModule,
} from '@twinlake/service';
import {
  AuditRepository,
  CheckRepository,
  Database,
  DetectorRepository,
  EventRepository,
  FindingRepository,
  InquiryRepository,
  NoticeRepository,
  RemovalRepository,
  WebhookRepository,
} from '@twinlake/store';
import { VerifierModule } from '@twinlake/verifier';
import type { Adapters } from './adapters.js';

/** Kafka holds any backlog, and a read does not wait for a detector that may be elsewhere. */
class AcrossKafka extends DetectorProgress {
  backlog(): Promise<number> {
    return Promise.resolve(0);
  }

  catchUp(): Promise<void> {
    return Promise.resolve();
  }
}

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

function providersOf({ log, state, kafka, deadLetters }: Adapters, settings: Settings): Provider[] {
  const providers: Provider[] = [
    { provide: FactLog, useValue: log },
    { provide: DeadLetters, useValue: deadLetters },
  ];
  if (kafka) {
    providers.push(
      { provide: Publisher, useValue: kafka.publisher },
      { provide: DetectorProgress, useClass: AcrossKafka },
    );
  } else {
    providers.push({ provide: DetectorProgress, useExisting: Detector });
  }
  if (state) {
    const { store, feed } = state;
    providers.push(
      kafka
        ? { provide: LakeGuide, useValue: new RemoteGuide(store.inquiries) }
        : { provide: LakeGuide, useExisting: EngineGuide },
      { provide: InquiryRepository, useValue: store.inquiries },
      { provide: EventFeed, useValue: feed },
      { provide: Database, useValue: store.database },
      { provide: AuditRepository, useValue: store.audit },
      { provide: RemovalRepository, useValue: store.removals },
      { provide: DecisionDesk, useValue: new DecisionDesk(store, settings.removal) },
      { provide: Upkeep, useValue: new Upkeep(store, settings.removal) },
      { provide: CheckRepository, useValue: store.checks },
      { provide: DetectorRepository, useValue: store.detector },
      { provide: FindingRepository, useValue: store.findings },
      { provide: EventRepository, useValue: store.events },
      { provide: NoticeRepository, useValue: store.notices },
      { provide: WebhookRepository, useValue: store.webhooks },
    );
  }
  return providers;
}
