import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readEvent, type DatasetEvent, type JobEvent } from '@twinlake/openlineage';
import { afterAll, describe, expect, it } from 'vitest';
import { readTarget } from './target.js';

const root = mkdtempSync(join(tmpdir(), 'twinlake-dbt-'));
afterAll(() => rmSync(root, { recursive: true }));

const PARSED = '2024-03-15T10:00:00Z';
const CATALOGUED = '2024-03-14T10:00:00Z';

/** Nodes by id, such as `model.shop.orders`, which gives each its type and its name. */
function nodes(byId: Record<string, object>) {
  const entries = Object.entries(byId).map(([id, rest]) => {
    const [resource_type, package_name, name] = id.split('.');
    return [id, { resource_type, package_name, name, database: 'db', schema: 'main', ...rest }];
  });
  return Object.fromEntries(entries);
}

const reads = (...ids: string[]) => ({ depends_on: { nodes: ids } });

function entry(columns: Record<string, string>, metadata: object = {}, stats: object = {}) {
  const listed = Object.entries(columns).map(([name, type], index) => [
    name,
    { name, type, index },
  ]);
  return {
    metadata: { type: 'BASE TABLE', ...metadata },
    columns: Object.fromEntries(listed.reverse()),
    stats,
  };
}

async function convert(
  manifest: object,
  catalog: object | string | null = {},
  adapter_type = 'postgres',
  namespace: string | null = null,
) {
  const folder = mkdtempSync(join(root, 'target-'));
  const metadata = { generated_at: PARSED, adapter_type };
  writeFileSync(
    join(folder, 'manifest.json'),
    `\uFEFF${JSON.stringify({ metadata, nodes: {}, ...manifest })}`,
  );
  if (catalog !== null) {
    const text =
      typeof catalog === 'string'
        ? catalog
        : JSON.stringify({ metadata: { generated_at: CATALOGUED }, nodes: {}, ...catalog });
    writeFileSync(join(folder, 'catalog.json'), text);
  }
  const { events, problems } = await readTarget(folder, namespace);
  const declared = events.filter((event): event is DatasetEvent => 'dataset' in event);
  const jobs = events.filter((event): event is JobEvent => 'job' in event);
  const claims = declared.map((event) => {
    const reading = readEvent(event, Date.parse(PARSED));
    if (!reading.ok || reading.facts[0]?.kind !== 'table') throw new Error('Not a table fact');
    return Object.fromEntries(reading.facts[0].claims.map((claim) => [claim.kind, claim]));
  });
  const flows = jobs.map(({ job, inputs = [], outputs = [] }) => [
    job.name,
    inputs.map((d) => d.name),
    outputs.map((d) => d.name),
  ]);
  return {
    events,
    problems,
    claims,
    flows,
    names: declared.map(({ dataset }) => dataset.name),
    declared,
  };
}

const orders = {
  nodes: nodes({ 'model.shop.orders': { columns: { documented: { name: 'documented' } } } }),
};
const catalogOf = (...args: Parameters<typeof entry>) => ({
  nodes: { 'model.shop.orders': entry(...args) },
});

describe('columns and sizes', () => {
  it('are declared by the catalog, in its order and at its time', async () => {
    const { claims, declared, problems } = await convert(
      orders,
      catalogOf({ ID: 'int', TOTAL: 'numeric' }),
    );
    expect(claims[0]?.schema).toEqual({
      kind: 'schema',
      origin: 'declared',
      columns: ['id', 'total'],
      types: ['int', 'numeric'],
    });
    expect(declared[0]?.eventTime).toBe(CATALOGUED);
    expect(problems).toEqual([]);
  });

  it('are never taken from the manifest', async () => {
    expect((await convert(orders)).claims[0]).not.toHaveProperty('schema');
  });

  it("are the leaves of BigQuery's structs", async () => {
    const columns = {
      id: 'INT64',
      a: 'STRUCT<b ARRAY<STRUCT<c INT64>>>',
      'a.b': 'ARRAY<STRUCT<c INT64>>',
      'a.b.c': 'INT64',
      'id.old': 'INT64',
    };
    const { claims } = await convert(orders, catalogOf(columns), 'bigquery');
    expect(claims[0]?.schema).toMatchObject({ columns: ['id', 'a.b.c', 'id.old'] });
  });

  it.each([
    ['snowflake', { row_count: { value: 5 }, bytes: { value: 80 } }, 5, 80],
    ['bigquery', { num_rows: { value: 5.0 }, num_bytes: { value: '80' } }, 5, 80],
    ['redshift', { rows: { value: 5 }, size: { value: 2 } }, 5, 2 ** 21],
    ['snowflake', { row_count: { value: 0, include: false }, bytes: { value: 80 } }, null, 80],
  ])('come from the statistics of %s', async (adapter, stats, rows, bytes) => {
    const { claims } = await convert(orders, catalogOf({ id: 'int' }, {}, stats), adapter);
    expect(claims[0]?.size).toEqual({ kind: 'size', rows, bytes });
  });

  it.each([
    [null, /catalog.json is missing/],
    ['{"nodes":', /catalog.json: not valid JSON/],
    ['{}', /not as dbt writes it/],
  ])('are unknown with the catalog %j, but lineage is not', async (catalog, cause) => {
    const { flows, problems } = await convert(orders, catalog);
    expect(flows).toEqual([['db.main.shop.orders', [], ['db.main.orders']]]);
    expect(problems).toEqual([expect.stringMatching(cause)]);
    expect(problems[0]).toContain('dbt docs generate');
  });

  it("come with a warning if dbt's own catalog query failed", async () => {
    expect((await convert(orders, { errors: ['denied'] })).problems).toEqual([
      expect.stringMatching(/records errors/),
    ]);
  });
});

describe('relations', () => {
  it('bridge ephemeral models, leave out tests and analyses, and count exposures as readers', async () => {
    const ephemeral = { config: { materialized: 'ephemeral' } };
    const { names, flows } = await convert({
      nodes: nodes({
        'seed.shop.raw': {},
        'model.shop.first': { ...ephemeral, ...reads('seed.shop.raw') },
        'model.shop.second': { ...ephemeral, ...reads('model.shop.first', 'seed.shop.raw') },
        'snapshot.shop.history': { alias: 'orders_history', ...reads('model.shop.second') },
        'test.shop.unique': reads('seed.shop.raw'),
        'analysis.shop.look': reads('seed.shop.raw'),
      }),
      metrics: nodes({ 'metric.shop.sales': reads('snapshot.shop.history') }),
      exposures: nodes({ 'exposure.shop.board': reads('metric.shop.sales') }),
    });
    expect(names).toEqual(['db.main.raw', 'db.main.orders_history']);
    expect(flows).toEqual([
      ['db.main.shop.history', ['db.main.raw'], ['db.main.orders_history']],
      ['exposure.shop.board', ['db.main.orders_history'], []],
    ]);
  });

  it('make one table of a seed and the source that reads it', async () => {
    const manifest = {
      nodes: nodes({ 'seed.shop.raw': {} }),
      sources: nodes({ 'source.shop.landing': { identifier: '"RAW"' } }),
    };
    const { names, claims } = await convert(manifest, {
      sources: { 'source.shop.landing': entry({ id: 'int' }) },
    });
    expect(names).toEqual(['db.main.raw']);
    expect(claims[0]?.schema).toMatchObject({ columns: ['id'] });
  });

  it.each([
    ['bigquery', null, 'bigquery'],
    ['sqlserver', null, 'mssql'],
    ['postgres', 'postgres://db:5432', 'postgres://db:5432'],
  ])('of %s with the option %s are in %s', async (adapter, option, namespace) => {
    expect((await convert(orders, {}, adapter, option)).declared[0]?.dataset.namespace).toBe(
      namespace,
    );
  });

  it.each([
    ['view', null, 'view'],
    ['materialized_view', null, 'view'],
    ['incremental', null, 'table'],
    ['table', 'VIEW', 'view'],
  ])('built as %s and catalogued as %s are a %s', async (materialized, found, type) => {
    const manifest = { nodes: nodes({ 'model.shop.orders': { config: { materialized } } }) };
    const { claims } = await convert(manifest, found ? catalogOf({}, { type: found }) : {});
    expect(claims[0]?.type).toEqual({ kind: 'type', type });
  });

  it('are not made up from a file that is no manifest', async () => {
    const { events, problems } = await convert({ nodes: [] });
    expect({ events, problems }).toEqual({
      events: [],
      problems: ['manifest.json is not as dbt writes it (at "nodes")'],
    });
  });
});

describe('owners and tags', () => {
  const groups = {
    'group.shop.finance': {
      name: 'finance',
      owner: { name: 'Finance', email: 'finance@example.com' },
    },
  };

  it.each([
    [{ group: 'finance', meta: { owner: 'team:a' } }, ['team:a']],
    [{ config: { meta: { Owner: ['team:a', 'team:b'] } } }, ['team:a', 'team:b']],
    [{ group: 'finance' }, ['finance@example.com']],
    [{}, ['LOADER']],
  ])('give %j the owners %j', async (node, owners) => {
    const { claims } = await convert(
      { nodes: nodes({ 'model.shop.orders': node }), groups },
      catalogOf({}, { owner: 'LOADER' }),
    );
    expect(claims[0]?.owners).toMatchObject({ owners });
  });

  it.each([
    [
      { tags: ['Silver', 'domain:sales', 'hourly'] },
      { layer: 'silver', domain: 'sales', hourly: 'true' },
    ],
    [
      { tags: ['gold'], meta: { layer: 'marts', domain: 'sales', secret: 'x' } },
      { layer: 'marts', domain: 'sales' },
    ],
    [{ version: 2, alias: 'orders_v2' }, { version_of: 'model.shop.orders' }],
  ])('give %j the tags %j', async (node, tags) => {
    const { claims } = await convert({ nodes: nodes({ 'model.shop.orders': node }) });
    expect(claims[0]?.tags).toEqual({ kind: 'tags', tags });
  });
});

describe("a model's code", () => {
  async function modelWith(members: object, adapter = 'postgres') {
    const all = nodes({
      'model.shop.orders': { ...reads('model.shop.stg', 'source.shop.erp.sales'), ...members },
      'model.shop.stg': { alias: 'Stg "1"' },
    });
    const sources = nodes({ 'source.shop.erp.sales': { name: 'sales' } });
    const { events } = await convert({ nodes: all, sources }, {}, adapter);
    const event = events.find((one): one is JobEvent => 'job' in one)!;
    const reading = readEvent(event, Date.parse(PARSED));
    const fact = reading.ok ? reading.facts.find(({ kind }) => kind === 'run') : undefined;
    if (fact?.kind !== 'run') throw new Error('Not a run fact');
    return { facets: event.job.facets, run: fact.run, sql: fact.sql };
  }

  it.each([
    [{ materialized: 'table' }, 'replace'],
    [{ materialized: 'view' }, 'replace'],
    [
      { materialized: 'table', 'post-hook': [{ sql: 'grant select, insert on x to y' }] },
      'replace',
    ],
    [
      { materialized: 'table', 'post-hook': [{ sql: '\ndelete from {{ this }} where a' }] },
      'append',
    ],
    [{ materialized: 'incremental' }, 'append'],
    [{ materialized: 'snapshot' }, 'append'],
  ])('with %j loads by %s, in no run', async (config, load) => {
    for (const adapter of ['postgres', 'bigquery', 'exasol']) {
      const compiled_sql = '(select a as b from s) -- done';
      expect(await modelWith({ config, compiled_sql }, adapter)).toMatchObject({
        run: null,
        sql: [
          {
            target: ['db', 'main', 'orders'],
            load,
            isPositional: false,
            columns: [{ name: 'b', from: 'a' }],
          },
        ],
      });
    }
  });

  it('is read uncompiled if its Jinja only names relations', async () => {
    const sourceOf = async (from: string) => {
      const raw_code = `{{ config(tags=['a']) }} {# {{ x }} #} select * from ${from}`;
      return (await modelWith({ raw_code })).sql?.[0]?.source?.at(-1);
    };
    expect(await sourceOf("{{ ref('stg') }}")).toBe('stg "1"');
    expect(await sourceOf('{{- source("erp", "sales") -}}')).toBe('sales');
    expect(await sourceOf("{{ ref('stg') }} {% if x %} where a {% endif %}")).toBeUndefined();
    expect(await sourceOf("{{ ref('stg') }} {{ recent() }}")).toBeUndefined();
  });

  it('is passed on as source, with its path, if it is not SQL', async () => {
    const model = {
      language: 'python',
      raw_code: 'pass',
      compiled_code: 'pass',
      original_file_path: 'models\\o.py',
    };
    const { facets, sql } = await modelWith(model);
    expect(sql).toBeUndefined();
    expect(facets).toMatchObject({
      sourceCode: { language: 'python', sourceCode: 'pass' },
      sourceCodeLocation: { repoUrl: 'dbt://shop', path: 'models/o.py' },
    });
  });

  it("comes with its descriptions, whatever the warehouse's letter case", async () => {
    const model = { description: 'One row an order', columns: { id: { description: 'The key' } } };
    const manifest = { nodes: nodes({ 'model.shop.orders': model }) };
    const { declared } = await convert(manifest, catalogOf({ ID: 'INT' }));
    expect(declared[0]?.dataset.facets).toMatchObject({
      documentation: { description: 'One row an order' },
      schema: { fields: [{ name: 'ID', description: 'The key' }] },
    });
  });
});

describe('a manifest with odd values', () => {
  const deep = Array.from({ length: 300 }).reduce((inner) => [inner], 'a');

  it.each([
    ['meta.owner', { meta: { owner: deep } }],
    ['config.post-hook', { config: { 'post-hook': deep } }],
  ])('is refused at a %s that is too deep to walk', async (place, node) => {
    const { problems } = await convert({ nodes: nodes({ 'model.shop.a': node }) });
    expect(problems).toEqual([expect.stringContaining(`model.shop.a.${place}`)]);
  });

  it('is read with half a character in a path', async () => {
    const node = { original_file_path: 'models/\ud800.sql' };
    const { events } = await convert({ nodes: nodes({ 'model.shop.a': node }) });
    expect(JSON.stringify(events)).toContain('dbt://shop/models/%EF%BF%BD.sql');
  });
});
