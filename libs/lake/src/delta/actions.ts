import { z } from 'zod';
import { damagedLog } from './damage.js';

/** JSON gives a number and Parquet a bigint. One that a double cannot hold is refused. */
const count = z
  .union([z.number(), z.bigint().transform(Number)])
  .pipe(z.number().int().nonnegative());
/** A time only informs, so a strange one is no reason to refuse a table. */
const time = count.nullish().catch(null);
const texts = z.record(z.string(), z.string().nullish());

const deletionVector = z.object({
  storageType: z.string(),
  pathOrInlineDv: z.string(),
  offset: count.nullish(),
  sizeInBytes: count,
  cardinality: count,
});

const logicalFile = z.object({ path: z.string().min(1), deletionVector: deletionVector.nullish() });

const add = logicalFile.extend({
  size: count,
  partitionValues: texts.nullish(),
  stats: z.string().nullish().catch(null),
  stats_parsed: z.unknown().optional(),
});

const metaData = z.object({
  id: z.string(),
  format: z.object({ provider: z.string() }).nullish(),
  // A writer may commit a table before it has a schema.
  schemaString: z.string().nullish(),
  partitionColumns: z.array(z.string()).nullish(),
  configuration: texts.nullish(),
  createdTime: time,
});

const protocol = z.object({
  minReaderVersion: count,
  readerFeatures: z.array(z.string()).nullish(),
});

/** The actions and fields that a reader needs. The protocol has it ignore those it doesn't know. */
const action = z.object({
  add: add.nullish(),
  remove: logicalFile.nullish(),
  metaData: metaData.nullish(),
  protocol: protocol.nullish(),
  sidecar: z.object({ path: z.string().min(1) }).nullish(),
  commitInfo: z.object({ timestamp: time, inCommitTimestamp: time }).nullish().catch(null),
});

export type Action = z.infer<typeof action>;
export type AddFile = z.infer<typeof add>;
export type LogicalFile = z.infer<typeof logicalFile>;
export type DeletionVector = z.infer<typeof deletionVector>;
export type Metadata = z.infer<typeof metaData>;
export type Protocol = z.infer<typeof protocol>;

/** `where` names the line or the file, for the error. */
export function actionOf(record: unknown, where: string): Action {
  const parsed = action.safeParse(record);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.slice(0, 2).join('.');
  const fault = field ? `has no valid ${field}` : 'is not an action';
  throw damagedLog(`${where} ${fault}`);
}

/** Tells apart the states of one data file. */
export function vectorId({ deletionVector: vector }: LogicalFile): string {
  return vector ? `${vector.storageType}${vector.pathOrInlineDv}@${vector.offset ?? ''}` : '';
}
