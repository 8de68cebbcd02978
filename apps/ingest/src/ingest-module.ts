import { Module, type DynamicModule } from '@nestjs/common';
import { topicsByName, type Settings } from '@twinlake/contracts';
import { Admission } from './admission.js';
import { EventReader } from './event-reader.js';
import { IngestLimits } from './ingest-limits.js';
import { Intake } from './intake.js';
import { LineageController } from './lineage-controller.js';
import { MessageReader } from './message-reader.js';
import { TopicController } from './topic-controller.js';
import { INPUT_TOPICS, TopicIntake } from './topic-intake.js';

/** Needs a `FactLog` and a `DetectorProgress` from its host, and with Kafka a `Publisher`. */
@Module({})
export class IngestModule {
  static register(settings: Settings, { kafka }: { kafka: boolean }): DynamicModule {
    const events = { provide: EventReader, useValue: new EventReader(settings) };
    const reader = {
      provide: MessageReader,
      useFactory: (limits: IngestLimits) => new MessageReader(events.useValue, limits),
      inject: [IngestLimits],
    };
    const names = topicsByName(settings.kafka, ['events', 'schemaChanges']).keys();
    const topics = { provide: INPUT_TOPICS, useValue: [...names] };
    return {
      module: IngestModule,
      controllers: [LineageController, ...(kafka ? [TopicController] : [])],
      providers: [
        Admission,
        IngestLimits,
        Intake,
        events,
        ...(kafka ? [reader, topics, TopicIntake] : []),
      ],
    };
  }
}
