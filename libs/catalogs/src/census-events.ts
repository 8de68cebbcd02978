import { censusKey, compareText, type CatalogSettings } from '@twinlake/contracts';
import type { DatasetEvent } from '@twinlake/openlineage';
import type { Catalog } from './catalog.js';
import type { Inventory } from './crawl.js';
import { crawlEvent, ownFacet } from './listing-events.js';

/** The names in one event, so that it fits a Kafka message. */
const CHARACTERS = 200_000;

/**
 * Each event covers a range of names and holds by itself, so one that is lost or late drops nothing.
 * There is none for a namespace without tables, which more often means a wrong address or a lost right.
 */
export function* censusEvents(
  inventories: readonly Inventory[],
  catalog: Catalog,
  chosen: Pick<CatalogSettings, 'databases'>,
  startedAt: number,
): Iterable<DatasetEvent> {
  const found = new Map<string, { databases: Set<string>; keys: Set<string> }>();
  for (const [database, tables] of inventories.flatMap((inventory) => [...inventory])) {
    const namespace = catalog.namespaceOf(database);
    const own = found.get(namespace) ?? { databases: new Set(), keys: new Set() };
    found.set(namespace, own);
    own.databases.add(database);
    for (const table of tables)
      own.keys.add(censusKey(`${catalog.naming.prefix}${database}.${table}`));
  }
  for (const [namespace, own] of found) {
    const isWhole =
      chosen.databases === null && found.size === 1 && namespace === catalog.namespaceOf();
    const databases = isWhole ? null : [...own.databases];
    const ranges = rangesOf([...own.keys].sort(compareText));
    for (const [place, names] of ranges.entries()) {
      const range = {
        from: place === 0 ? null : (names[0] ?? null),
        to: ranges[place + 1]?.[0] ?? null,
      };
      const census = { ...ownFacet('census'), ...catalog.naming, databases, ...range, names };
      yield crawlEvent({ namespace, name: '*' }, startedAt, { twinlake_census: census });
    }
  }
}

function rangesOf(keys: readonly string[]): string[][] {
  const ranges: string[][] = [];
  let room = 0;
  for (const key of keys) {
    if (room <= 0) {
      ranges.push([]);
      room = CHARACTERS;
    }
    ranges.at(-1)?.push(key);
    room -= key.length;
  }
  return ranges;
}
