import type { KafkaSettings } from '@twinlake/contracts';
import { inspectKafka, KafkaSetupError } from '@twinlake/messaging/kafka';
import { examine, failed, ok, type Diagnosis } from './diagnosis.js';

const UNREACHED =
  'Check --kafka, and kafka.tls and kafka.sasl against the listener. Each broker must also be reachable at the address in its advertised.listeners.';

export function examineKafka(
  brokers: readonly string[],
  settings: KafkaSettings,
): Promise<Diagnosis> {
  return examine(
    'Kafka',
    async () => {
      const { missingTopics, lags } = await inspectKafka({ brokers, settings });
      const missing = missingTopics.join(', ');
      if (missing && !settings.createTopics) {
        return failed(
          `These topics are missing: ${missing}`,
          'Create them, or set kafka.createTopics to true.',
        );
      }
      const behind = lags.map(({ group, lag }) => `${group} ${lag}`).join(', ');
      return ok(
        missing
          ? `It answers. The services will create ${missing}`
          : `Every topic is there. Lag: ${behind}`,
      );
    },
    (fault) =>
      fault instanceof KafkaSetupError
        ? 'The keys under kafka are in docs/kafka.md, with the grants that each role needs.'
        : UNREACHED,
  );
}
