import type { Files } from '../case.js';
import { jsonLines } from './openlineage.js';

const metadata = { generated_at: '2024-03-15T10:00:00Z', adapter_type: 'redshift' };

function model(name: string, parent: string, members: object) {
  const place = { package_name: 'shop', database: 'db', schema: 'main' };
  return { resource_type: 'model', name, ...place, depends_on: { nodes: [parent] }, ...members };
}

const manifest = {
  metadata,
  sources: {
    'source.shop.raw.orders': { resource_type: 'source', name: 'orders', identifier: '"Orders"' },
  },
  nodes: {
    'model.shop.staged': model('staged', 'source.shop.raw.orders', {
      config: { materialized: 'ephemeral' },
    }),
    'model.shop.sales': model('sales', 'model.shop.staged', {
      config: { materialized: 'table', 'post-hook': [{ sql: 'grant select on t to a' }] },
      compiled_code: 'select id from orders',
      original_file_path: 'models/sales.sql',
      meta: { owner: [{ email: 'shop@example.com' }], domain: 'shop' },
      columns: { id: { description: 'The key' } },
    }),
    'model.shop.copy': model('copy', 'model.shop.sales', {
      raw_code: "{{ config(tags='a') }} {# all #} select * from {{ ref('sales') }}",
      tags: ['silver', 'team:shop'],
      group: 'shop',
      version: 2,
    }),
  },
  exposures: { 'exposure.shop.a': { name: 'a', depends_on: { nodes: ['model.shop.copy'] } } },
  groups: { 'group.shop.shop': { name: 'shop', owner: { name: 'Shop' } } },
};

const entry = {
  metadata: { type: 'BASE TABLE', owner: 'etl' },
  columns: {
    id: { name: 'id', type: 'integer', index: 1 },
    buyer: { name: 'buyer', type: 'STRUCT<city STRING>', index: 2 },
    city: { name: 'buyer.city', type: 'STRING', index: 3 },
  },
  stats: { rows: { value: '10', include: true }, size: { value: 5 } },
};

const catalog = { metadata, nodes: { 'model.shop.sales': entry, 'model.shop.copy': entry } };

export const dbtSeeds = (): Files[] => [
  { 'manifest.json': jsonLines([manifest]), 'catalog.json': jsonLines([catalog]) },
];
