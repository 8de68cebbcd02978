import { Readable } from 'node:stream';
import { DEFAULT_S3, DEFAULT_SCHEMA_CHANGES, DEFAULT_SETTINGS } from '@twinlake/contracts';
import { Engine } from '@twinlake/engine';
import { readInput } from '@twinlake/inputs';
import { readAnyEvent } from '@twinlake/schema-changes';
import { dialectOf, readSql } from '@twinlake/sql';
import type { Reader } from '../case.js';
import { inFolder } from './folder.js';

const OPTIONS = { nowMillis: Date.UTC(2030, 0, 1), settings: DEFAULT_SCHEMA_CHANGES };

/** The bytes come in three chunks, so that values straddle them. */
export const readEvents: Reader = ({ events: bytes = Buffer.alloc(0) }) => {
  const [first, second] = [bytes.length % 7, Math.max(bytes.length >> 1, 7)];
  return scan('-', [
    bytes.subarray(0, first),
    bytes.subarray(first, second),
    bytes.subarray(second),
  ]);
};

export const readDbt: Reader = (files) => inFolder(files, (folder) => scan(folder, []));

/** SQL is never refused. That nothing is known of it counts as a refusal, to measure depth. */
export const readScript: Reader = async ({ sql, dialect }) =>
  readSql(String(sql), dialectOf(String(dialect))).length > 0 ? null : 'no table is made';

/** What `scan` does: the source's events go to their reader, and their facts to the engine. */
async function scan(source: string, chunks: Buffer[]): Promise<string | null> {
  const engine = new Engine(DEFAULT_SETTINGS, { recheckMillis: 1000 });
  const reasons = new Set<string>();
  const stdin = Readable.from(chunks);
  for await (const items of readInput(source, { dbtNamespace: null, s3: DEFAULT_S3, stdin })) {
    for (const item of items) {
      const reading = 'event' in item ? readAnyEvent(item.event, OPTIONS) : item;
      if ('reason' in reading) reasons.add(reading.reason);
      else for (const fact of reading.facts) engine.add(fact);
    }
    engine.settle();
  }
  JSON.stringify([engine.findings(), [...engine.tables()], engine.funnel(), engine.takeRequests()]);
  return reasons.size > 0 ? [...reasons].join('\n') : null;
}
