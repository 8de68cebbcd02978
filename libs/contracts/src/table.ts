/** A dataset, named as OpenLineage names it. */
export interface TableRef {
  namespace: string;
  name: string;
}

/** A job is named the same way as a dataset. */
export type JobRef = TableRef;

/** Only a `table` stores rows that could be removed. Lineage runs through all four. */
export type DatasetType = 'table' | 'view' | 'temporary' | 'stream';

const STORAGE_ROOT =
  /^(file|dbfs|hdfs|viewfs|s3[an]?|gs|gcs|abfss?|wasbs?|adl|oss|cosn?|oci|r2)(:\/*|:\/\/[^/]*\/*)?$/i;

/** Whether the name is a path in a file system or object store, and not a catalog's name. */
export function isLocation(table: TableRef): boolean {
  return STORAGE_ROOT.test(table.namespace);
}

/** Orders by code unit, so that results never depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Equal for equal spellings. No name holds NUL, so two names never share a key. */
export function keyOf({ namespace, name }: TableRef): string {
  return `${namespace}\0${name}`;
}

export function compareRefs(a: TableRef, b: TableRef): number {
  return compareText(a.name, b.name) || compareText(a.namespace, b.namespace);
}

/** The names of a table and its keeper, with their namespaces where nothing else tells them apart. */
export function namesOf(
  pair: Record<'table' | 'keeper', TableRef>,
): Record<'table' | 'keeper', string> {
  const isAlike = pair.table.name.toLowerCase() === pair.keeper.name.toLowerCase();
  const shown = ({ namespace, name }: TableRef): string =>
    isAlike ? `${namespace}/${name}` : name;
  return { table: shown(pair.table), keeper: shown(pair.keeper) };
}
