import type { CatalogSettings, Settings } from '@twinlake/contracts';
import type { InputItem } from '@twinlake/inputs';
import pMap, { pMapIterable } from 'p-map';
import pRetry from 'p-retry';
import picomatch from 'picomatch';
import { CatalogFault, CrawlError, type Catalog, type Listed } from './catalog.js';
import { censusEvents } from './census-events.js';
import { listingEvents, type KeptProperties } from './listing-events.js';
import { openCatalog } from './open-catalog.js';

const RETRY = { retries: 3, minTimeout: 300, factor: 3 };

/** The tables of each database. */
export type Inventory = ReadonlyMap<string, readonly string[]>;

/**
 * A catalog's tables as OpenLineage events, and last, if every database could be listed, the census
 * that drops the others. It throws a `CrawlError` if the catalog stops answering.
 */
export async function* crawl(
  chosen: CatalogSettings,
  settings: Settings,
  signal: AbortSignal = new AbortController().signal,
): AsyncGenerator<InputItem[]> {
  const ending = new AbortController();
  const either = AbortSignal.any([signal, ending.signal]);
  try {
    const kept = { named: chosen.properties, protectedTags: settings.removal.protectedTags };
    yield* new Crawl(await openCatalog(chosen, settings, either), chosen, kept, either).items();
  } catch (fault) {
    signal.throwIfAborted();
    if (!(fault instanceof CatalogFault)) throw fault;
    throw named(chosen, fault);
  } finally {
    ending.abort();
  }
}

/** Asks the catalog once, and counts the databases that a crawl would read. */
export async function tryCatalog(
  chosen: CatalogSettings,
  settings: Settings,
  signal: AbortSignal,
): Promise<number> {
  const catalog = await openCatalog(chosen, settings, signal);
  const databases = await catalog.databases().catch((fault: unknown) => {
    throw fault instanceof CatalogFault ? named(chosen, fault) : fault;
  });
  return chosenAmong(databases, chosen).length;
}

function named({ name, url }: CatalogSettings, { message }: CatalogFault): CrawlError {
  return new CrawlError(`the catalog ${name === url ? url : `${name} (${url})`} ${message}`);
}

function chosenAmong(databases: readonly string[], chosen: CatalogSettings): string[] {
  const isChosen = picomatch([...(chosen.databases ?? ['*'])], {
    bash: true,
    dot: true,
    nocase: true,
  });
  return databases.filter((name) => isChosen(name));
}

class Crawl {
  private readonly startedAt = Date.now();
  private readonly refusals = new Map<string, string>();

  constructor(
    private readonly catalog: Catalog,
    private readonly chosen: CatalogSettings,
    private readonly kept: KeptProperties,
    private readonly signal: AbortSignal,
  ) {}

  async *items(): AsyncGenerator<InputItem[]> {
    const { catalog, chosen } = this;
    const before = await this.inventory();
    const { concurrency } = chosen;
    yield* pMapIterable(pagesOf(before, catalog.pageSize), (page) => this.read(...page), {
      concurrency,
    });

    // A table that is being replaced is away for a moment, and so it takes two listings to miss one.
    const inventories = chosen.reconcile ? [before, await this.inventory()] : [];
    for (const [database, cause] of this.refusals) {
      yield [{ line: null, reason: `${database}: the catalog ${cause}, so no table is dropped` }];
    }
    if (this.refusals.size > 0) return;
    for (const event of censusEvents(inventories, catalog, chosen, this.startedAt)) {
      yield [{ line: null, event }];
    }
  }

  private async inventory(): Promise<Inventory> {
    const { catalog, chosen } = this;
    const databases = chosenAmong(await this.ask(() => catalog.databases()), chosen);
    const list = async (database: string): Promise<[string, string[]]> => {
      const tables = await this.ask(() => catalog.tables(database)).catch((fault: unknown) => {
        this.refusals.set(database, refusalIn(fault));
        return [];
      });
      return [database, tables];
    };
    return new Map(await pMap(databases, list, { concurrency: chosen.concurrency }));
  }

  /** One table that the catalog cannot describe must not hide the others of its page. */
  private async read(database: string, tables: readonly string[]): Promise<InputItem[]> {
    const { catalog } = this;
    const askedAt = Date.now();
    let listed: Listed[];
    try {
      listed = await this.ask(() => catalog.describe(database, tables));
    } catch (fault) {
      const cause = refusalIn(fault);
      if (tables.length === 1)
        return [{ line: null, reason: `${database}.${tables.join()}: the catalog ${cause}` }];
      return (await pMap(tables, (one) => this.read(database, [one]), { concurrency: 1 })).flat();
    }
    return listed.flatMap((one) => {
      const name = `${catalog.naming.prefix}${database}.${one.name}`;
      const table = { namespace: catalog.namespaceOf(database), name };
      const events = listingEvents(table, one, this.kept, askedAt);
      return [
        ...events.map((event) => ({ line: null, event })),
        ...(one.problem ? [{ line: null, reason: `${name}: ${one.problem}` }] : []),
      ];
    });
  }

  private async ask<Answer>(request: () => Promise<Answer>): Promise<Answer> {
    // Neither p-retry nor a Thrift call notices a signal that aborted before it began.
    this.signal.throwIfAborted();
    const shouldRetry = (fault: Error): boolean => fault instanceof CatalogFault && fault.isPassing;
    return pRetry(request, { ...RETRY, shouldRetry, signal: this.signal });
  }
}

/** What the catalog said against one request. An outage ends the crawl instead. */
function refusalIn(fault: unknown): string {
  if (fault instanceof CatalogFault && !fault.isPassing) return fault.message;
  throw fault;
}

function* pagesOf(inventory: Inventory, size: number): Iterable<[string, string[]]> {
  for (const [database, tables] of inventory) {
    for (let start = 0; start < tables.length; start += size) {
      yield [database, tables.slice(start, start + size)];
    }
  }
}
