import type { Claim, RunFact, RunInput, SchemaOrigin, TableFact } from '@twinlake/contracts';
import { NONE, sameItems } from '../lists.js';
import type { Names } from './naming.js';

type Of<Kind extends Claim['kind']> = Extract<Claim, { kind: Kind }>;

/**
 * Makes facts share the memory of what they repeat: names, owners, columns' names and types, and whole
 * schemas. The engine keeps the copies, whose lists also have no room to spare.
 */
export class Sharing {
  private readonly texts = new Map<string, string>();
  private readonly owners = new Map<string, Of<'owners'>>();
  private readonly schemas: Record<SchemaOrigin, Map<string, Of<'schema'>>> = {
    declared: new Map(),
    read: new Map(),
    partial: new Map(),
  };

  constructor(private readonly names: Names) {}

  run(fact: RunFact): RunFact {
    const inputs = fact.inputs.length > 0 ? fact.inputs.map((one) => this.dataset(one)) : NONE;
    return { ...fact, inputs, outputs: fact.outputs.map((one) => this.dataset(one)) };
  }

  dataset<Dataset extends RunInput | TableFact>(dataset: Dataset): Dataset {
    const table = this.names.shared(dataset.table);
    const claims =
      dataset.claims.length > 0 ? dataset.claims.map((one) => this.claim(one, table.name)) : NONE;
    return { ...dataset, table, claims };
  }

  /** Only what is repeated afterwards is shared again, so nothing is held for good. */
  clear(): void {
    this.texts.clear();
    this.owners.clear();
    for (const byName of Object.values(this.schemas)) byName.clear();
  }

  private claim(claim: Claim, table: string): Claim {
    if (claim.kind === 'schema') return this.schema(claim, table);
    if (claim.kind !== 'owners' || claim.origin !== 'table' || claim.catalog) return claim;
    const key = claim.owners.join('\0');
    const held = this.owners.get(key);
    if (held && sameItems(held.owners, claim.owners)) return held;
    this.owners.set(key, claim);
    return claim;
  }

  private schema({ kind, origin, columns, types }: Of<'schema'>, table: string): Of<'schema'> {
    const held = this.schemas[origin].get(table);
    if (held && sameItems(held.columns, columns) && sameItems(held.types, types)) return held;
    const schema = { kind, origin, columns: columns.map(this.text), types: types.map(this.text) };
    this.schemas[origin].set(table, schema);
    return schema;
  }

  private readonly text = (text: string): string => {
    let held = this.texts.get(text);
    if (held === undefined) this.texts.set((held = asKey(text)), held);
    return held;
  };
}

/** V8 keeps one copy of a property's name, and tells two such names apart without reading them. */
function asKey(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0] ?? text;
}
