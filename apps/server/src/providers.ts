import type { Provider } from '@nestjs/common';
import { DeadLetters } from '@twinlake/api';
import type { Settings } from '@twinlake/contracts';
import { DecisionDesk, Upkeep } from '@twinlake/decisions';
import { Detector, EngineGuide } from '@twinlake/detector';
import { EventFeed, FactLog, Publisher } from '@twinlake/messaging';
import { Chores, DetectorProgress, LakeGuide, RemoteGuide } from '@twinlake/service';
import {
  AuditRepository,
  CheckRepository,
  ChoreRepository,
  Database,
  DetectorRepository,
  EventRepository,
  FactRepository,
  FindingRepository,
  InquiryRepository,
  NoticeRepository,
  RemovalRepository,
  WebhookRepository,
} from '@twinlake/store';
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

/** What the services' modules need from their host. */
export function providersOf(
  { log, state, kafka, deadLetters }: Adapters,
  settings: Settings,
): Provider[] {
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
      Chores,
      { provide: ChoreRepository, useValue: store.chores },
      { provide: CheckRepository, useValue: store.checks },
      { provide: DetectorRepository, useValue: store.detector },
      { provide: FactRepository, useValue: store.facts },
      { provide: FindingRepository, useValue: store.findings },
      { provide: EventRepository, useValue: store.events },
      { provide: NoticeRepository, useValue: store.notices },
      { provide: WebhookRepository, useValue: store.webhooks },
    );
  }
  return providers;
}
