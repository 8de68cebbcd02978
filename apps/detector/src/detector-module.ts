import { Module, type DynamicModule } from '@nestjs/common';
import type { Settings } from '@twinlake/contracts';
import {
  CheckRepository,
  Database,
  DetectorRepository,
  EventRepository,
  FindingRepository,
} from '@twinlake/store';
import { DecisionRelay } from './decision-relay.js';
import { DetectorMetrics } from './detector-metrics.js';
import { Detector, DETECTOR_SETTINGS } from './detector.js';
import { EngineGuide } from './engine-guide.js';
import { FunnelMetric } from './funnel-metric.js';
import { Handover } from './handover.js';
import { InquiryDesk } from './inquiry-desk.js';
import { DETECTOR_STORE, type DetectorStore } from './journal.js';
import { DetectorOptions, Leadership } from './leadership.js';
import { Relay } from './relay.js';

/**
 * Needs a `FactLog`, an `EventFeed`, the `Upkeep` of decisions, the `Database` and its repositories from its host, which calls
 * `Detector.run`. In a cluster it also needs a `Publisher`.
 */
@Module({})
export class DetectorModule {
  static register(settings: Settings, { cluster }: { cluster: boolean }): DynamicModule {
    return {
      module: DetectorModule,
      global: true,
      providers: [
        Detector,
        DecisionRelay,
        DetectorMetrics,
        FunnelMetric,
        Leadership,
        EngineGuide,
        ...(cluster ? [Relay, InquiryDesk, Handover] : []),
        { provide: DETECTOR_SETTINGS, useValue: settings },
        { provide: DetectorOptions, useValue: { shared: cluster } },
        {
          provide: DETECTOR_STORE,
          inject: [
            Database,
            CheckRepository,
            DetectorRepository,
            FindingRepository,
            EventRepository,
          ],
          useFactory: (
            database: Database,
            checks: CheckRepository,
            detector: DetectorRepository,
            findings: FindingRepository,
            events: EventRepository,
          ): DetectorStore => ({ database, checks, detector, findings, events }),
        },
      ],
      exports: [Detector, EngineGuide],
    };
  }
}
