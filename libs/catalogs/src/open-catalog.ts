import type { CatalogSettings, Settings } from '@twinlake/contracts';
import type { Catalog } from './catalog.js';
import { IcebergRest } from './iceberg-rest/iceberg-rest.js';
import { TrinoCatalog } from './trino/trino-catalog.js';

/** Nothing is asked of the catalog yet. Its requests end when the signal aborts. */
export async function openCatalog(
  chosen: CatalogSettings,
  settings: Settings,
  signal: AbortSignal,
): Promise<Catalog> {
  switch (chosen.kind) {
    case 'metastore': {
      const { Metastore } = await import('./metastore/metastore.js');
      return new Metastore(chosen, settings, signal);
    }
    case 'iceberg-rest':
      return new IcebergRest(chosen, signal);
    case 'trino':
      return new TrinoCatalog(chosen, signal);
  }
}
