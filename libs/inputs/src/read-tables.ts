import type { S3Settings } from '@twinlake/contracts';
import { discoverTables, newWork, openStorage } from '@twinlake/lake';
import type { InputItem } from './input-item.js';
import { tableEvents } from './table-events.js';

const BATCH = 50;

const NO_TABLES =
  'it holds no Iceberg, Delta or Parquet table, and no manifest.json or target/manifest.json: name the event files in it, or run `dbt docs generate`';

/** Each table under a folder or URL, as dataset events. One that cannot be read is a rejection. */
export async function* readTables(
  root: string,
  s3: S3Settings,
  locations: readonly string[],
  protectedTags: readonly string[],
): AsyncGenerator<InputItem[]> {
  const storage = openStorage({ allowed: ['/', ...bucketOf(root), ...locations], s3 });
  let batch: InputItem[] = [];
  let found = 0;
  for await (const table of discoverTables(root, storage, newWork())) {
    if ('error' in table) {
      const { message } = table.error;
      const reason = message.includes(table.location) ? message : `${table.location}: ${message}`;
      batch.push({ line: null, reason });
    } else {
      batch.push(
        ...tableEvents(table.snapshot, Date.now(), protectedTags).map((event) => ({
          line: null,
          event,
        })),
      );
    }
    found += 1;
    if (batch.length < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (found === 0) batch.push({ line: null, reason: NO_TABLES });
  if (batch.length > 0) yield batch;
}

/** All of it, since the folders above an input tell whether it is a part of a table. */
function bucketOf(root: string): string[] {
  return /^s3[an]?:\/\/[a-z\d][\w.-]*(?=\/|$)/i.exec(root)?.slice(0, 1) ?? [];
}
