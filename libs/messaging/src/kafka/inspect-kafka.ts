import { topicsByName, type KafkaSettings, type Topic } from '@twinlake/contracts';
import { asSetupError, explainDenial, rootOf, KafkaUnavailable } from './faults.js';
import { lagOf } from './group-lag.js';
import { KafkaClient, type Endpoint } from './kafka-client.js';
import { edgeOf } from './offsets.js';
import { exists } from './topic-setup.js';
import { within } from './waiting.js';

const PATIENCE_MILLIS = 15_000;

/** The topics that each group reads. */
export const CONSUMED: Readonly<Record<keyof KafkaSettings['groups'], readonly Topic[]>> = {
  ingest: ['events', 'schemaChanges'],
  detector: ['facts'],
  notifier: ['duplicates'],
};

export interface KafkaInspection {
  missingTopics: string[];
  lags: { group: string; lag: number }[];
}

/** Looks at every topic and group, and changes nothing. It rejects with a `KafkaSetupError` or a `KafkaUnavailable`. */
export async function inspectKafka(endpoint: Endpoint): Promise<KafkaInspection> {
  const client = new KafkaClient(endpoint);
  try {
    return await within(PATIENCE_MILLIS, inspect(client, endpoint.settings));
  } catch (fault) {
    const setupError = asSetupError(fault);
    if (setupError) throw setupError;
    throw new KafkaUnavailable(rootOf(fault).message);
  } finally {
    client.destroy();
  }
}

async function inspect(client: KafkaClient, settings: KafkaSettings): Promise<KafkaInspection> {
  const cluster = await client.cluster();
  const found: KafkaInspection = { missingTopics: [], lags: [] };
  for (const name of topicsByName(settings, Object.keys(settings.topics) as Topic[]).keys()) {
    // Offsets come from each partition's leader, at the address that it advertises.
    if (await exists(cluster, name)) await edgeOf(cluster, name, 'end');
    else found.missingTopics.push(name);
  }
  for (const [role, topics] of Object.entries(CONSUMED)) {
    const group = settings.groups[role as keyof typeof CONSUMED];
    let lag = 0;
    for (const name of topicsByName(settings, topics).keys()) {
      if (found.missingTopics.includes(name)) continue;
      lag += await lagOf(cluster, group, name).catch((fault: unknown) => {
        throw explainDenial(fault, group, [name]);
      });
    }
    found.lags.push({ group, lag });
  }
  return found;
}
