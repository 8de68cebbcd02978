import type { Settings } from '@twinlake/contracts';
import type { Keeping } from '../keeping.js';
import { examineChannels } from './channels.js';
import { examineConfiguration, examineSignOn } from './configuration.js';
import { examineDatabase } from './database.js';
import type { Diagnosis } from './diagnosis.js';
import { examineKafka } from './kafka.js';
import { examineLake } from './lake.js';

export type { Diagnosis };

export interface Patient {
  settings: Settings;
  brokers: readonly string[] | null;
  /** Null for a process that only ingests. */
  keeping: Keeping | null;
}

/** Tries all that the services would use, side by side. */
export async function diagnose({ settings, brokers, keeping }: Patient): Promise<Diagnosis[]> {
  // The embedded database opens on this thread, and would use up the others' patience.
  const embedded = keeping && 'data' in keeping ? [await examineDatabase(keeping)] : [];
  const others = await Promise.all([
    ...(brokers ? [examineKafka(brokers, settings.kafka)] : []),
    ...(keeping && 'database' in keeping ? [examineDatabase(keeping)] : []),
    ...examineSignOn(settings),
    ...examineLake(settings),
    ...examineChannels(settings.notify),
  ]);
  return [...examineConfiguration(settings), ...embedded, ...others];
}
