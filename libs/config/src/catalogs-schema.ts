import { mayCarryPassword, type CatalogKind, type CatalogSettings } from '@twinlake/contracts';
import { z } from 'zod';
import { ConfigError } from './config-error.js';
import { secretSection } from './secret-section.js';
import { period } from './promote-schema.js';
import { address, withoutLastSlashes } from './url-schemas.js';
import { count, names, onOrOff, text } from './value-schemas.js';

const SCHEMES = new Map<string, [CatalogKind, string]>(
  Object.entries({
    thrift: ['metastore', 'thrift'],
    hive: ['metastore', 'thrift'],
    'iceberg+http': ['iceberg-rest', 'http'],
    'iceberg+https': ['iceberg-rest', 'https'],
    trino: ['trino', 'http'],
    'trino+http': ['trino', 'http'],
    'trino+https': ['trino', 'https'],
  }),
);

/** The keys that only some kinds take. */
const TAKEN: Record<CatalogKind, readonly string[]> = {
  metastore: [],
  'iceberg-rest': ['user', 'password', 'token', 'tokenUrl', 'warehouse'],
  trino: ['user', 'password'],
};

const schemeOf = (url: string): string =>
  url.slice(0, Math.max(0, url.indexOf('://'))).toLowerCase();

const place = text.transform((value, context) => {
  const [kind, protocol = ''] = SCHEMES.get(schemeOf(value)) ?? [];
  const plain = protocol + value.slice(schemeOf(value).length);
  const url = URL.canParse(plain) ? new URL(plain) : null;
  const refuse = (problem: string): never => {
    context.addIssue(problem);
    return z.NEVER;
  };
  if (!kind || !url?.host) {
    return refuse(
      'must be thrift://HOST:PORT, iceberg+https://HOST/PATH or trino+https://HOST/CATALOG',
    );
  }
  if (url.username || url.password)
    return refuse('must have no user or password; those have keys of their own');
  const path = withoutLastSlashes(url.pathname);
  if (kind === 'trino' && !/^\/[^/]+$/.test(path))
    return refuse('must end with one catalog, as in trino://HOST:8080/iceberg');
  if (kind === 'metastore' && path !== '')
    return refuse('must have no path; the key databases narrows a crawl');
  const port = kind === 'metastore' && !url.port ? ':9083' : '';
  return {
    kind,
    url: `${protocol}://${url.host}${port}${path}`,
    warehouse: url.searchParams.get('warehouse'),
  };
});

const optional = text.nullable().default(null);

const catalog = secretSection({
  url: place,
  namespace: optional,
  databases: names
    .refine((list) => list.length > 0, 'is an empty list')
    .nullable()
    .default(null),
  properties: names.default([]),
  reconcile: onOrOff.default(true),
  concurrency: count.refine((requests) => requests <= 32, 'must be at most 32').default(4),
  every: period.default(3_600_000),
  user: optional,
  password: optional,
  token: optional,
  tokenUrl: address.nullable().default(null),
  scope: text.default('catalog'),
  warehouse: optional,
}).transform(({ url, every, ...rest }, context): Omit<CatalogSettings, 'name'> => {
  for (const key of ['user', 'password', 'token', 'tokenUrl', 'warehouse'] as const) {
    if (rest[key] === null || TAKEN[url.kind].includes(key)) continue;
    context.addIssue({ code: 'custom', path: [key], message: 'is not for this kind of catalog' });
  }
  const isClear = [url.url, rest.tokenUrl].some((one) => one && !mayCarryPassword(new URL(one)));
  if (isClear && (rest.password ?? rest.token) !== null) {
    context.addIssue('would send its secret in the clear: its URLs must be https, or on loopback');
  }
  return { ...rest, ...url, warehouse: rest.warehouse ?? url.warehouse, everyMillis: every };
});

export const catalogsSchema: z.ZodType<CatalogSettings[]> = z
  .record(
    z.string(),
    z.preprocess((value) => (typeof value === 'string' ? { url: value } : value), catalog),
    'must map each name to a catalog',
  )
  .transform((all) => Object.entries(all).map(([name, settings]) => ({ ...settings, name })))
  .default([]);

/** The catalog that an input names, by its URL or as `catalog:NAME`. Null for any other input. */
export function catalogOf(
  input: string,
  configured: readonly CatalogSettings[],
): CatalogSettings | null {
  if (input.startsWith('catalog:')) {
    const named = configured.find(({ name }) => `catalog:${name}` === input);
    if (named) return named;
    const known = configured.map(({ name }) => name).join(', ') || 'none';
    throw new ConfigError(input, [
      { line: null, message: `the configuration's catalogs are: ${known}` },
    ]);
  }
  if (!SCHEMES.has(schemeOf(input))) return null;
  const { data, error } = catalog.safeParse({ url: input });
  if (!data)
    throw new ConfigError(
      "a catalog's URL",
      error.issues.map(({ message }) => ({ line: null, message })),
    );
  const isSame = ({ url, warehouse }: CatalogSettings): boolean =>
    url === data.url && (data.warehouse ?? warehouse) === warehouse;
  return configured.find(isSame) ?? { ...data, name: data.url };
}
