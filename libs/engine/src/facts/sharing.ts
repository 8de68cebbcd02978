import type { Claim, RunFact, RunInput, RunOutput } from '@twinlake/contracts';
import type { SchemaOrigin, TableFact } from '@twinlake/contracts';
import equal from 'fast-deep-equal';
import { NONE, sameItems } from '../lists.js';
import type { Names } from './naming.js';

type Of<Kind extends Claim['kind']> = Extract<Claim, { kind: Kind }>;

/**
 * Makes facts share the memory of what they repeat: names, owners, columns' names and types, whole
 * schemas and code. The engine keeps the copies, whose lists also have no room to spare.
 */
export class Sharing {
  private readonly texts = new Map<string, string>();
  private readonly owners = new Map<string, Of<'owners'>>();
  private readonly sql = new Map<string, NonNullable<RunFact['sql']>>();
  private readonly derivations = new Map<string, NonNullable<RunOutput['derivation']>>();
  private readonly schemas: Record<SchemaOrigin, Map<string, Of<'schema'>>> = {
    declared: new Map(),
    read: new Map(),
    partial: new Map(),
  };

  constructor(private readonly names: Names) {}

  run(fact: RunFact): RunFact {
    const inputs = fact.inputs.length > 0 ? fact.inputs.map((one) => this.dataset(one)) : NONE;
    const shared = { ...fact, inputs, outputs: fact.outputs.map((one) => this.output(one)) };
    if (fact.sql) shared.sql = lastIfEqual(this.sql, fact.job.name, fact.sql);
    return shared;
  }

  dataset<Dataset extends RunInput | TableFact>(dataset: Dataset): Dataset {
    const table = this.names.shared(dataset.table);
    const claims =
      dataset.claims.length > 0 ? dataset.claims.map((one) => this.claim(one, table.name)) : NONE;
    return { ...dataset, table, claims };
  }

  /** Only what is repeated afterwards is shared again, so nothing is held for good. */
  clear(): void {
    const { texts, owners, sql, derivations, schemas } = this;
    for (const held of [texts, owners, sql, derivations, ...Object.values(schemas)]) held.clear();
  }

  private output(output: RunOutput): RunOutput {
    const shared = this.dataset(output);
    const { table, derivation } = shared;
    if (derivation) shared.derivation = lastIfEqual(this.derivations, table.name, derivation);
    return shared;
  }

  private claim(claim: Claim, table: string): Claim {
    if (claim.kind === 'schema') return this.schema(claim, table);
    if (claim.kind !== 'owners' || claim.origin !== 'table' || claim.catalog) return claim;
    return lastIfEqual(this.owners, claim.owners.join('\0'), claim);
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

function lastIfEqual<Value>(last: Map<string, Value>, key: string, value: Value): Value {
  const held = last.get(key);
  if (held !== undefined && equal(held, value)) return held;
  last.set(key, value);
  return value;
}

/** V8 keeps one copy of a property's name, and tells two such names apart without reading them. */
function asKey(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0] ?? text;
}
