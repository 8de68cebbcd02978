import type { Settings } from '@twinlake/contracts';
import { findSpark, icebergFor } from './find-spark.js';
import { startRelay, type Relay } from './relay.js';
import { isLocal, launchOptions, sparkSettings, type Target } from './spark-settings.js';

export interface Spark extends Relay {
  target: Target;
  rows<Row = never>(sql: string): Promise<Row[]>;
}

/** A Spark session whose catalog is the target. A Spark without Iceberg fetches it from Maven. */
export async function openSpark(
  { promote, s3 }: Pick<Settings, 'promote' | 's3'>,
  target: Target,
  installer: string,
): Promise<Spark> {
  const submit = findSpark(process.env, installer);
  const env = { ...(isLocal(promote) && { SPARK_LOCAL_IP: '127.0.0.1' }), ...process.env };

  async function start(settings: Record<string, string>, isRetry: boolean): Promise<Relay> {
    const relay = await startRelay({
      submit,
      env,
      options: launchOptions(promote.master, settings),
    });
    let iceberg: string | null;
    try {
      iceberg = icebergFor(await relay.call('survey'));
      if (iceberg === null || isRetry) {
        await relay.call('start', settings);
        return relay;
      }
    } catch (fault) {
      await relay.close();
      throw fault;
    }
    await relay.close();
    const packages = [settings['spark.jars.packages'], iceberg].filter(Boolean).join(',');
    return start({ ...settings, 'spark.jars.packages': packages }, true);
  }

  const relay = await start(sparkSettings(promote, target, s3), false);
  return {
    ...relay,
    target,
    rows: (sql) => relay.call('rows', sql) as Promise<never[]>,
    async close() {
      // A listener, such as OpenLineage's, sends its last events while the session stops.
      await relay.call('stop').catch(() => null);
      await relay.close();
    },
  };
}
