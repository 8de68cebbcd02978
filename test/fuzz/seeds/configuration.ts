import { stringify } from 'yaml';
import type { Files } from '../case.js';

const trino = { url: 'https://trino:8443', catalogs: { 'hive://lake': ['iceberg'] } };

/** Between them they have every section. Each is small, so that a mutation meets each key often. */
const SETTINGS = [
  {
    preset: 'default',
    domains: { fintech: ['fintech_*'] },
    layers: { bronze: ['*_{bronze,raw}.*'] },
    owners: { shop: 'shop.*' },
    scope: { domains: ['fintech'] },
    exceptions: [{ tables: 'a.*', keepers: ['b.*'], reason: 'A backup' }],
    namespaces: { 'hive://a': 'hive://b' },
    aliases: [['a', 'b'].map((name) => ({ namespace: 'hive://lake', name }))],
    rules: { template: '5', columnShare: '0.5', joins: 'false' },
    renames: { synonyms: [['customer', 'client']] },
    horizon: '7d',
    dbt: { namespace: 'postgres://db' },
  },
  {
    auth: {
      tokens: [{ token: '${TOKEN}', role: 'owner', owners: ['shop'] }],
      url: 'https://twinlake.example',
      session: '8h',
      oidc: { issuer: 'https://id.example', clientId: 'twinlake', roles: { admin: ['data'] } },
    },
    log: { level: 'info' },
    traces: { url: 'https://traces.example', headers: { key: '${TOKEN}' }, sample: '0.1' },
  },
  {
    notify: {
      settle: '10m',
      webhooks: [{ url: 'https://hooks.example/a', secret: 'whsec_c2VjcmV0' }],
      reminder: { cron: '0 9 * * 1', timezone: 'America/Sao_Paulo' },
      contacts: { shop: { slack: 'C0123', email: 'shop@example.com', language: 'pt-BR' } },
      emailDomains: ['example.com'],
      slack: { botToken: 'xoxb-1', signingSecret: 'a', apiUrl: 'https://slack.example/api' },
      smtp: { url: 'smtps://mail.example', from: 'Twinlake <twinlake@example.com>' },
    },
  },
  {
    kafka: { topics: { schemaChanges: ['a', 'b'] }, tls: 'true', partitions: '6' },
    schemaChanges: { debezium: [{ server: 'till', namespace: 'mysql://till:3306' }] },
    catalogs: {
      hive: 'thrift://meta:9083',
      rest: { url: 'iceberg+https://rest.example/a', tokenUrl: 'https://id.example', token: 'a' },
    },
    promote: { metastore: 'thrift://meta:9083', conf: { 'spark.a': 'b' } },
    history: { location: 's3://lake/history', every: '5m' },
  },
  {
    verify: { locations: ['/lake'], trino, budget: { memory: '2GiB', timePerCheck: '5m' } },
    removal: { trino: { user: 'remover', password: 'a' }, folders: ['/lake'], quarantine: '7d' },
    review: { provider: 'openai', url: 'https://model.example', model: 'a', apiKey: 'b' },
    s3: { endpoint: 'https://s3.example', accessKeyId: 'a', secretAccessKey: 'b' },
    prices: { computePerHour: '0.35' },
  },
];

const seedOf = (text: string): Files => ({ 'twinlake.yaml': Buffer.from(text) });

export const flowSeeds = () => SETTINGS.map((each) => seedOf(JSON.stringify(each, null, 1)));
export const blockSeeds = () => SETTINGS.map((each) => seedOf(stringify(each)));
