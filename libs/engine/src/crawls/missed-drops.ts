import { censusKey, type CensusFact, type TableFact, type TableRef } from '@twinlake/contracts';
import type { Name } from '../facts/name.js';
import { localPart, namespacePart, type Names } from '../facts/naming.js';
import type { Table } from '../tables/table.js';

/**
 * The drops and renames that would have told what a census shows. A table that has another name in
 * the catalog lives on under that one, since a drop would end it under all its names.
 */
export function missedDrops(census: CensusFact, names: Names): TableFact[] {
  const { at, namespace } = census;
  const key = names.keyOfNamespace(namespace);
  const isOwn = (name: Name): boolean => namespacePart(name) === key && isShaped(name, census);
  const refOf = (name: Name): TableRef => ({ namespace, name: localPart(name) });
  const isLacked = lackedBy(census, names.aliasHeads());

  const missing = new Map<Table, Name[]>();
  for (const name of names.all()) {
    const table = name.current;
    if (!table?.profile?.live || !isOwn(name) || !isLacked(name)) continue;
    const { birth, type } = table.profile;
    if (birth.at >= at || (type === 'view' && !census.hasViews)) continue;
    missing.set(table, [...(missing.get(table) ?? []), name]);
  }
  return [...missing].flatMap(([table, gone]) => {
    const heir = table.spans.find(({ name, to }) => !to && isOwn(name) && !gone.includes(name));
    return gone.map((name): TableFact => {
      const fact = { kind: 'table', at, table: refOf(heir?.name ?? name) } as const;
      return { ...fact, claims: [heir ? { kind: 'rename', from: refOf(name) } : { kind: 'drop' }] };
    });
  });
}

/** A name of another shape is another catalog's, which the configuration maps to this namespace. */
function isShaped(name: Name, { prefix, isNested }: CensusFact): boolean {
  const own = censusKey(localPart(name));
  const parts = own.slice(prefix.length).split('.').length;
  return own.startsWith(censusKey(prefix)) && (isNested ? parts >= 2 : parts === 2);
}

/** A name that stands for configured aliases may be in the catalog under any of them. */
function lackedBy(census: CensusFact, aliasHeads: ReadonlySet<string>): (name: Name) => boolean {
  const { prefix, from, to } = census;
  const found = new Set(census.names.map(censusKey));
  const databases = census.databases && new Set(census.databases.map(censusKey));
  return (name) => {
    const own = censusKey(localPart(name));
    const isInRange = (from === null || own >= from) && (to === null || own < to);
    const isCovered = databases?.has(own.slice(prefix.length, own.lastIndexOf('.'))) ?? true;
    return isInRange && isCovered && !found.has(own) && !aliasHeads.has(name.key);
  };
}
