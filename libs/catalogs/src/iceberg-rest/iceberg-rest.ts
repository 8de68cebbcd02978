import type { CatalogSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { CatalogFault, type Catalog, type Listed } from '../catalog.js';
import { listedOf, loadedTableSchema } from './loaded-table.js';
import { RestClient, type Query } from './rest-client.js';

const PAGE_SIZE = '1000';
const UNIT_SEPARATOR = '\u001f';

const properties = z.record(z.string(), z.unknown()).nullish();
const configSchema = z.object({ defaults: properties, overrides: properties });
const next = { 'next-page-token': z.string().nullish() };
const namespacesSchema = z.object({ ...next, namespaces: z.array(z.array(z.string())) });
const tablesSchema = z.object({ ...next, identifiers: z.array(z.object({ name: z.string() })) });

/** A catalog that speaks Iceberg's REST protocol. A database is a namespace, with dots between its levels. */
export class IcebergRest implements Catalog {
  readonly naming = { prefix: '', isNested: true, hasViews: false };
  readonly pageSize = 1;
  private readonly client: RestClient;
  private readonly levels = new Map<string, readonly string[]>();
  private root = 'namespaces';
  private separator = UNIT_SEPARATOR;

  constructor(
    private readonly chosen: CatalogSettings,
    signal: AbortSignal,
  ) {
    this.client = new RestClient(chosen, signal);
  }

  namespaceOf(): string {
    const { namespace, url, warehouse } = this.chosen;
    return namespace ?? (warehouse ? `${url}/${encodeURIComponent(warehouse)}` : url);
  }

  async databases(): Promise<string[]> {
    await this.configure();
    const found = new Map<string, readonly string[]>([['', []]]);
    // The loop also meets what it adds. A catalog without nesting repeats its namespaces for any parent.
    for (const parent of found.values()) {
      const query: Query = parent.length > 0 ? { parent: parent.join(this.separator) } : {};
      const pages = await this.pages(this.root, query, namespacesSchema);
      for (const levels of pages.flatMap(({ namespaces }) => namespaces)) {
        found.set(levels.join('.'), levels);
        this.levels.set(levels.join('.'), levels);
      }
    }
    return [...found.keys()].filter(Boolean);
  }

  async tables(database: string): Promise<string[]> {
    const pages = await this.pages(this.tablesPath(database), {}, tablesSchema);
    // Some catalogs answer 404 for what the user may not see.
    if (pages.length === 0) throw new CatalogFault('answered HTTP 404');
    return pages.flatMap(({ identifiers }) => identifiers.map(({ name }) => name));
  }

  async describe(database: string, [name = '']: readonly string[]): Promise<Listed[]> {
    const path = `${this.tablesPath(database)}/${encodeURIComponent(name)}`;
    const loaded = await this.client.get(path, { snapshots: 'refs' }, loadedTableSchema);
    return loaded ? [listedOf(name, loaded)] : [];
  }

  private async configure(): Promise<void> {
    const { warehouse } = this.chosen;
    const config = await this.client.get('config', warehouse ? { warehouse } : {}, configSchema);
    if (!config) throw new CatalogFault('has no /v1/config: check its path and its warehouse');
    const { prefix, 'namespace-separator': separator } = {
      ...config.defaults,
      ...config.overrides,
    };
    this.root = typeof prefix === 'string' && prefix ? `${prefix}/namespaces` : 'namespaces';
    if (typeof separator === 'string') this.separator = decodeURIComponent(separator);
  }

  private tablesPath(database: string): string {
    const levels = this.levels.get(database) ?? [database];
    return `${this.root}/${encodeURIComponent(levels.join(this.separator))}/tables`;
  }

  /** None if the namespace has gone. A listing that breaks off is an error, and not a shorter list. */
  private async pages<Page extends z.infer<z.ZodObject<typeof next>>>(
    path: string,
    query: Query,
    schema: z.ZodType<Page>,
  ): Promise<Page[]> {
    const pages: Page[] = [];
    // The protocol asks for an empty token on the first page.
    const tokens = new Set(['']);
    for (const pageToken of tokens) {
      const page = await this.client.get(
        path,
        { ...query, pageToken, pageSize: PAGE_SIZE },
        schema,
      );
      if (!page && pageToken === '') return [];
      const following = page?.['next-page-token'];
      if (!page || (following && tokens.has(following)))
        throw new CatalogFault('broke off a listing');
      pages.push(page);
      if (following) tokens.add(following);
    }
    return pages;
  }
}
