export type CatalogKind = 'metastore' | 'iceberg-rest' | 'trino';

export interface CatalogSettings {
  /** What messages call it. It holds no secret. */
  name: string;
  kind: CatalogKind;
  /** `thrift:`, `http:` or `https:`. Trino's ends with the catalog. */
  url: string;
  /** Null is the one that OpenLineage's integrations give such a catalog. */
  namespace: string | null;
  /** Globs. Null takes every database. */
  databases: readonly string[] | null;
  /** The table properties that become tags. Others may hold secrets. */
  properties: readonly string[];
  /** Whether a complete crawl drops the tables that it did not find. */
  reconcile: boolean;
  concurrency: number;
  /** How often the server crawls it. */
  everyMillis: number;
  /** For Trino, and as the client's id and secret for Iceberg REST. */
  user: string | null;
  password: string | null;
  /** The rest is for Iceberg REST. */
  token: string | null;
  tokenUrl: string | null;
  scope: string;
  warehouse: string | null;
}

export interface PromoteSettings {
  warehouse: string | null;
  metastore: string | null;
  master: string;
  /** Further properties for Spark. */
  conf: Readonly<Record<string, string>>;
}

export const DEFAULT_PROMOTE: PromoteSettings = {
  warehouse: null,
  metastore: null,
  master: 'local[*]',
  conf: {},
};

export interface HistorySettings {
  /** An absolute path or an `s3://` URL. */
  location: string;
  everyMillis: number;
}
