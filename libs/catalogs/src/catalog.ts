import type { CensusFact, TableRef } from '@twinlake/contracts';
import type { SchemaField } from '@twinlake/openlineage';

/** A table as its catalog describes it. Anything left out is unknown. */
export interface Listed {
  name: string;
  isView: boolean;
  fields: SchemaField[];
  location?: TableRef;
  owner?: string;
  properties?: Readonly<Record<string, unknown>>;
  /** Values of which one changes whenever the table is written or made again. */
  version?: readonly unknown[];
  /** Milliseconds since 1970. */
  createdAt?: number;
  size?: { rowCount: number; bytes?: number };
  /** Why its columns are not known. It is listed all the same. */
  problem?: string;
}

/** One kind of catalog. Each call is tried again if it fails with a passing `CatalogFault`. */
export interface Catalog {
  naming: Pick<CensusFact, 'prefix' | 'isNested' | 'hasViews'>;
  /** How many tables `describe` takes at once. */
  pageSize: number;
  /** That of its tables, or of those in one database if the configuration sets them apart. */
  namespaceOf(database?: string): string;
  databases(): Promise<string[]>;
  tables(database: string): Promise<string[]>;
  /** It leaves out the tables that have gone meanwhile. */
  describe(database: string, tables: readonly string[]): Promise<Listed[]>;
}

/** Why a request failed. The message follows the catalog's name, and holds no secret. */
export class CatalogFault extends Error {
  override name = 'CatalogFault';

  constructor(
    message: string,
    readonly isPassing = false,
  ) {
    super(message);
  }
}

/** A crawl that ended early. Its message names the catalog. */
export class CrawlError extends Error {
  override name = 'CrawlError';
}
