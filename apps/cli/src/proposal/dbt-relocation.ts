import { compareRefs, keyOf, type JobRef, type TableRef } from '@twinlake/contracts';
import type { Build } from './base.js';
import type { Directory } from './directory.js';
import { isUnder, type Relocation } from './relocation.js';

export interface DbtRelocation extends Relocation {
  /** Whether the base has some of the models in more than one schema. */
  isAmbiguous: boolean;
  matched: number;
}

/** A dataset's namespace, and its name without the last part. */
function schemaOf({ namespace, name }: TableRef): TableRef {
  return { namespace, name: name.slice(0, Math.max(0, name.lastIndexOf('.'))) };
}

function lastPart({ name }: TableRef): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function inSchemaOf(other: TableRef, table: TableRef): TableRef {
  return { namespace: other.namespace, name: `${schemaOf(other).name}.${lastPart(table)}` };
}

function folded(ref: TableRef): string {
  return keyOf(ref).toLowerCase();
}

/** `package.model`. Twinlake and OpenLineage's dbt integration both put it after the schema. */
function modelOf({ table, fact }: Build): string | null {
  const schema = schemaOf(table).name;
  const job = fact.job.name.replace(/\.build\.(run|snapshot)$/, '');
  return isUnder(job, schema) ? job.slice(schema.length + 1).toLowerCase() : null;
}

/**
 * Finds where production has the relations of a dbt build. A model is known by its id in any schema,
 * and a seed or a source by the models that read it. A new one goes where all its neighbours went.
 */
export function dbtRelocation(
  builds: readonly Build[],
  datasets: readonly TableRef[],
  base: { builds: Iterable<Build>; directory: Directory },
): DbtRelocation {
  const known = new Set(base.directory.tables.flatMap((one) => [one, ...one.aliases].map(folded)));
  const live = [...base.builds].filter(({ table }) => known.has(folded(table)));
  const { pairs, isAmbiguous } = pairModels(builds, live);
  const tables = new Map<string, TableRef>();
  const jobs = new Map<string, JobRef>();
  const place = (table: TableRef, target: TableRef): void => {
    if (!tables.has(table.name.toLowerCase())) tables.set(table.name.toLowerCase(), target);
  };

  for (const [build, old] of pairs) {
    place(build.table, inSchemaOf(old.table, build.table));
    jobs.set(build.fact.job.name, old.fact.job);
  }
  const built = new Set(builds.map(({ table }) => folded(table)));
  for (const [build, old] of pairs) {
    for (const { table } of build.fact.inputs) {
      if (built.has(folded(table)) || known.has(folded(table))) continue;
      const name = lastPart(table).toLowerCase();
      const [only, another] = old.fact.inputs.filter(
        (input) => lastPart(input.table).toLowerCase() === name,
      );
      if (only && !another) place(table, only.table);
    }
  }

  const went = destinations(datasets, tables);
  const [namespace, another] = new Set(pairs.map(([, old]) => old.table.namespace));
  for (const table of datasets.filter((one) => !known.has(folded(one)))) {
    const neighbour = went.get(folded(schemaOf(table)));
    if (neighbour) place(table, inSchemaOf(neighbour, table));
    else if (namespace !== undefined && another === undefined)
      place(table, { ...table, namespace });
  }
  return {
    table: (name) => tables.get(name.toLowerCase()),
    job: (name) => jobs.get(name),
    isAmbiguous,
    matched: pairs.length,
  };
}

/** Of several schemas that have a model, the one with most of the project. Of equals, its own. */
function pairModels(
  builds: readonly Build[],
  oldBuilds: readonly Build[],
): { pairs: [Build, Build][]; isAmbiguous: boolean } {
  const byModel = new Map(builds.map((build) => [modelOf(build), [] as Build[]]));
  byModel.delete(null);
  const schemaKey = ({ table }: Build): string => folded(schemaOf(table));
  const votes = new Map<string, number>();
  for (const old of oldBuilds) {
    if (!byModel.get(modelOf(old))?.push(old)) continue;
    votes.set(schemaKey(old), (votes.get(schemaKey(old)) ?? 0) + 1);
  }
  const pairs = builds.flatMap((build): [Build, Build][] => {
    const weight = (old: Build): number =>
      (votes.get(schemaKey(old)) ?? 0) + (schemaKey(old) === schemaKey(build) ? 0.5 : 0);
    const [best] = (byModel.get(modelOf(build)) ?? []).toSorted(
      (a, b) => weight(b) - weight(a) || compareRefs(a.table, b.table) || b.fact.at - a.fact.at,
    );
    return best ? [[build, best]] : [];
  });
  const isAmbiguous = [...byModel.values()].some((olds) => new Set(olds.map(schemaKey)).size > 1);
  return { pairs, isAmbiguous };
}

/** For each schema, where one of its tables went. Null if they went to several schemas. */
function destinations(
  datasets: readonly TableRef[],
  placed: ReadonlyMap<string, TableRef>,
): Map<string, TableRef | null> {
  const went = new Map<string, TableRef | null>();
  for (const table of datasets) {
    const target = placed.get(table.name.toLowerCase());
    if (!target) continue;
    const schema = folded(schemaOf(table));
    const other = went.has(schema) ? went.get(schema) : target;
    const agrees = other && folded(schemaOf(other)) === folded(schemaOf(target));
    went.set(schema, agrees ? target : null);
  }
  return went;
}
