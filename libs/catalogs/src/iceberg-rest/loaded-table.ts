import { schemaFieldOf } from '@twinlake/inputs';
import { icebergSchemaOf, LakeError } from '@twinlake/lake';
import { locationOf } from '@twinlake/schema-changes';
import { z } from 'zod';
import type { Listed } from '../catalog.js';
import { sizeIn } from '../iceberg-size.js';

const DEEPEST = 64;

const struct = z.object({ 'schema-id': z.int().optional(), fields: z.unknown() });

export const loadedTableSchema = z.object({
  metadata: z.object({
    'table-uuid': z.string().nullish(),
    location: z.string().optional(),
    properties: z.record(z.string(), z.unknown()).nullish(),
    'current-schema-id': z.int().optional(),
    schemas: z.array(struct).optional(),
    schema: struct.optional(),
    'current-snapshot-id': z.number().nullish(),
    snapshots: z
      .array(z.object({ 'snapshot-id': z.number(), summary: z.unknown().optional() }))
      .nullish(),
  }),
});

export function listedOf(name: string, { metadata }: z.infer<typeof loadedTableSchema>): Listed {
  const { location, properties, schemas, snapshots } = metadata;
  const schema =
    schemas?.find((one) => one['schema-id'] === metadata['current-schema-id']) ?? metadata.schema;
  // Both ids lose their last digits alike, and the rest is random.
  const snapshot = snapshots?.find((one) => one['snapshot-id'] === metadata['current-snapshot-id']);
  const listed = {
    name,
    isView: false,
    fields: [],
    properties: properties ?? {},
    location: locationOf(location?.replace(/^\//, 'file:/')),
    version: [metadata['table-uuid'], metadata['current-snapshot-id']],
    size: sizeIn(snapshot?.summary),
  };
  try {
    return {
      ...listed,
      fields: icebergSchemaOf(schema?.fields, null, DEEPEST).fields.map(schemaFieldOf),
    };
  } catch (fault) {
    if (!(fault instanceof LakeError)) throw fault;
    return { ...listed, problem: fault.message };
  }
}
