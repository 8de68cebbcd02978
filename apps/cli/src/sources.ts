import { catalogOf, ConfigError } from '@twinlake/config';
import type { CatalogSettings, Settings } from '@twinlake/contracts';
import { readInput, type InputItem } from '@twinlake/inputs';
import { CommandError } from './exit.js';

/** Catalogs come last, since a crawl can drop only the tables that are known by then. */
export function inOrder(sources: readonly string[], settings: Settings): string[] {
  const rank = (source: string): number => Number(catalogIn(source, settings) !== null);
  const ranks = new Map(sources.map((source) => [source, rank(source)]));
  return sources.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
}

/** A catalog could not be read to its end. */
export class CrawlFailure extends CommandError {}

/** The events of one of a command's inputs. The signal ends a crawl. */
export async function* readSource(
  source: string,
  settings: Settings,
  timeout?: AbortSignal,
): AsyncGenerator<InputItem[]> {
  const { dbt, s3, verify } = settings;
  const catalog = catalogIn(source, settings);
  if (!catalog) {
    const { locations } = verify;
    const { protectedTags } = settings.removal;
    yield* readInput(source, {
      dbtNamespace: dbt.namespace,
      s3,
      locations,
      protectedTags,
      stdin: process.stdin,
    });
    return;
  }
  const { crawl, CrawlError } = await import('@twinlake/catalogs');
  try {
    yield* crawl(
      catalog,
      {
        ...settings,
        verify: { ...verify, locations: openLocations(settings) },
      },
      timeout,
    );
  } catch (fault) {
    if (timeout?.aborted)
      throw new CrawlFailure(`--timeout ran out while ${catalog.name} was crawled`);
    throw fault instanceof CrawlError ? new CrawlFailure(fault.message) : fault;
  }
}

/** A command reads with its user's own rights, so local disk is open unless locations are configured. */
export function openLocations({ verify: { locations } }: Settings): readonly string[] {
  return locations.length > 0 ? locations : ['/'];
}

export function catalogIn(source: string, { catalogs }: Settings): CatalogSettings | null {
  try {
    return catalogOf(source, catalogs);
  } catch (fault) {
    throw fault instanceof ConfigError ? new CommandError(fault.message) : fault;
  }
}
