import { z } from 'zod';
import type { Field } from '../column-type.js';
import { LakeError } from '../lake-error.js';
import { schemaOf, type Schema } from './schema.js';
import type { TableMetadata } from './table-metadata.js';

export const NAME_MAPPING = 'schema.name-mapping.default';

const mappedFields = z.array(
  z.object({
    'field-id': z.int().nullish(),
    names: z.array(z.string()),
    fields: z.unknown().optional(),
  }),
);

/** A primitive outside lists and maps. */
export interface Column extends Field {
  id: number;
  /** The fields from the top-level column down to this one. */
  chain: readonly Field[];
}

/** A table's columns, past and present. */
export class Columns {
  readonly current: Schema;
  /** Whether the table has files that were written for something else, and then adopted. */
  readonly hasImports: boolean;
  private readonly names: ReadonlyMap<number, string[]> | null;
  private readonly schemas = new Map<number, Schema>();
  private readonly found = new Map<number, Column | undefined>();

  constructor(
    private readonly metadata: TableMetadata,
    private readonly deepest: number,
  ) {
    const mapping = metadata.properties[NAME_MAPPING];
    this.hasImports = mapping !== undefined;
    this.names = mapping === undefined ? null : namesById(mapping);
    const current = this.schema(metadata.schemaId);
    if (!current) throw new LakeError('corrupt', "The table's metadata lacks its current schema");
    this.current = current;
  }

  /** As the current schema has it or, if it was dropped, as the last schema that had it did. */
  withId(id: number): Column | undefined {
    if (!this.found.has(id)) this.found.set(id, this.search(id));
    return this.found.get(id);
  }

  /** True only if the column is known to have been added after that snapshot. */
  isNewerThan(snapshotId: bigint | null, id: number): boolean {
    const schemaId = this.metadata.snapshots.get(snapshotId ?? -1n)?.['schema-id'];
    return this.schema(schemaId ?? -1)?.leaves.has(id) === false;
  }

  private search(id: number): Column | undefined {
    const newestFirst = [...this.metadata.schemas.keys()].sort((a, b) => b - a);
    for (const schemaId of [this.metadata.schemaId, ...newestFirst]) {
      const chain = this.schema(schemaId)?.leaves.get(id);
      const leaf = chain?.at(-1);
      if (chain && leaf) return { ...leaf, id, chain };
    }
    return undefined;
  }

  private schema(id: number): Schema | undefined {
    const json = this.metadata.schemas.get(id);
    if (json && !this.schemas.has(id)) {
      this.schemas.set(id, schemaOf(json, this.names, this.deepest));
    }
    return this.schemas.get(id);
  }
}

function namesById(mapping: string): Map<number, string[]> {
  const names = new Map<number, string[]>();
  try {
    const pending: unknown[] = [JSON.parse(mapping)];
    for (const level of pending) {
      for (const { 'field-id': id, names: stored, fields } of mappedFields.parse(level)) {
        if (typeof id === 'number') names.set(id, stored);
        pending.push(fields ?? []);
      }
    }
  } catch {
    throw new LakeError('corrupt', `The table's property ${NAME_MAPPING} is not a name mapping`);
  }
  return names;
}
