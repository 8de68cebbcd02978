import { LIMITS } from '@twinlake/contracts';
import { z } from 'zod';

/** The parts of manifest.json and catalog.json that Twinlake reads. Other members are ignored. */

const text = z.string().nullish();
/** A project's own value, which is walked by recursion. */
const anything = z.unknown().refine((value) => isWithin(value, LIMITS.nesting));
const meta = z.record(z.string(), anything).nullish();
const tags = z.union([z.array(z.string()), z.string()]).nullish();

function isWithin(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((member) => isWithin(member, levels - 1));
}

const nodeSchema = z.object({
  resource_type: z.string(),
  name: z.string(),
  package_name: text,
  database: text,
  schema: text,
  alias: text,
  identifier: text,
  version: z.union([z.string(), z.number()]).nullish(),
  group: text,
  description: text,
  columns: z
    .record(z.string(), z.object({ description: text }))
    .nullish()
    .catch(null),
  language: text,
  original_file_path: text,
  raw_code: text,
  compiled_code: text,
  /** The names that these two had before dbt 1.3. */
  raw_sql: text,
  compiled_sql: text,
  meta,
  source_meta: meta,
  tags,
  config: z
    .object({
      materialized: text,
      enabled: z.boolean().nullish(),
      group: text,
      meta,
      'post-hook': anything.optional(),
    })
    .nullish(),
  depends_on: z.object({ nodes: z.array(z.string()).nullish() }).nullish(),
});

const dependentSchema = nodeSchema.pick({ name: true, depends_on: true });

const groupSchema = z.object({
  name: z.string(),
  owner: z
    .object({ name: text, email: z.union([z.string(), z.array(z.string())]).nullish() })
    .nullish(),
});

export const manifestSchema = z.object({
  metadata: z.object({ generated_at: z.string(), adapter_type: text }),
  nodes: z.record(z.string(), nodeSchema),
  sources: z.record(z.string(), nodeSchema).nullish(),
  exposures: z.record(z.string(), dependentSchema).nullish(),
  metrics: z.record(z.string(), dependentSchema).nullish(),
  semantic_models: z.record(z.string(), dependentSchema).nullish(),
  groups: z.record(z.string(), groupSchema).nullish(),
});

const catalogEntrySchema = z.object({
  metadata: z.object({ type: text, owner: text, comment: text }),
  columns: z.record(
    z.string(),
    z.object({ name: z.string(), type: text, index: z.number().nullish(), comment: text }),
  ),
  stats: z
    .record(z.string(), z.object({ value: z.unknown().optional(), include: z.boolean().nullish() }))
    .nullish(),
});

export const catalogSchema = z.object({
  metadata: z.object({ generated_at: z.string() }),
  nodes: z.record(z.string(), catalogEntrySchema),
  sources: z.record(z.string(), catalogEntrySchema).nullish(),
  errors: z.array(z.unknown()).nullish(),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type ManifestNode = z.infer<typeof nodeSchema>;
export type Dependent = z.infer<typeof dependentSchema>;
export type Catalog = z.infer<typeof catalogSchema>;
export type CatalogEntry = z.infer<typeof catalogEntrySchema>;
