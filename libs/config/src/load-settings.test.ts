import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WITHOUT_CONFIGURATION } from '@twinlake/contracts';
import { afterAll, describe, expect, it } from 'vitest';
import { ConfigError, loadSettings } from './index.js';

const folder = await mkdtemp(join(tmpdir(), 'twinlake-config-'));
const file = join(folder, 'twinlake.yaml');
afterAll(() => rm(folder, { recursive: true }));

async function load(text: string | Buffer, env: NodeJS.ProcessEnv = {}) {
  await writeFile(file, text);
  return loadSettings({ file, env });
}

async function refusal(text: string | Buffer, env: NodeJS.ProcessEnv = {}) {
  const error = await load(text, env).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ConfigError);
  return error.message.replaceAll(file, 'FILE');
}

const defaults = WITHOUT_CONFIGURATION;
const doubling = Array.from({ length: 60 }, (_, n) => `, &n${n + 1} [*n${n} , *n${n} ]`);

describe('owners, exceptions and named tokens', () => {
  it('are read', async () => {
    const settings = await load(`
owners: { "team:shop": "shop.*" }
exceptions: [{ tables: "*_frozen", reason: Audit }]
auth: { tokens: [{ token: abc, role: owner, name: On call, owners: "team:shop" }] }
`);
    expect(settings).toMatchObject({
      owners: { 'team:shop': ['shop.*'] },
      exceptions: [{ tables: ['*_frozen'], keepers: null, reason: 'Audit' }],
      auth: { tokens: [{ name: 'On call', owners: ['team:shop'] }] },
    });
  });

  it.each([
    ['exceptions: [{ tables: a }]', 'reason'],
    ['exceptions: [{ tables: [], reason: b }]', 'tables'],
    ['auth: { tokens: [{ token: a, role: admin, owners: b }] }', 'only the role owner'],
    ['auth: { tokens: [{ token: a, role: owner, owners: [] }] }', 'empty list'],
    ['auth: { tokens: [{ token: a, role: owner, owners: }] }', 'owners'],
  ])('are refused as in %s', async (text, cause) => {
    expect(await refusal(text)).toContain(cause);
  });
});

describe('a valid configuration', () => {
  it('reads every key', async () => {
    const settings = await load(`
preset: ifood
domains: { fintech: ["fintech_*"] }
layers: { raw: ["*_raw.*"] }
scope: { domains: [fintech], layers: [from_a_tag] }
namespaces: { "spark://thrift:10000": "hive://lake" }
aliases:
  - [{ namespace: a, name: b }, { namespace: c, name: d }]
temporary: ["scratch.*"]
rules: { template: 8, columnShare: 0.25, fewColumns: false, rollingState: false, union: false, versions: true, newValues: false, slices: false, history: false, joins: false }
readerWindow: 2w
horizon: 36h
horizonFacts: 900
auth: { tokens: [{ token: abc, role: ingest }] }
dbt: { namespace: "postgres://db:5432" }
`);
    expect(settings).toEqual({
      ...defaults,
      horizonFacts: 900,
      preset: 'ifood',
      domains: { fintech: ['fintech_*'] },
      layers: { raw: ['*_raw.*'] },
      scope: { domains: ['fintech'], layers: ['from_a_tag'] },
      namespaces: { 'spark://thrift:10000': 'hive://lake' },
      aliases: [
        [
          { namespace: 'a', name: 'b' },
          { namespace: 'c', name: 'd' },
        ],
      ],
      temporary: ['scratch.*'],
      rules: {
        template: 8,
        columnShare: 0.25,
        fewColumns: false,
        rollingState: false,
        union: false,
        versions: true,
        newValues: false,
        slices: false,
        history: false,
        joins: false,
      },
      readerWindowDays: 14,
      horizonDays: 1.5,
      auth: { tokens: [{ token: 'abc', role: 'ingest' }] },
      dbt: { namespace: 'postgres://db:5432' },
    });
  });

  it('gives the defaults without a file', async () => {
    expect(await loadSettings({ env: {} })).toEqual(defaults);
  });

  it.each([
    '',
    '# nothing yet\n',
    '---\n',
    'preset:\ndomains:\nlayers: ~\nscope:\nrules: null\nauth:\ndbt:\nhorizon:\naliases:\ntemporary:',
    'scope:\n  domains:\nrules:\n  template:\n  versions:\nauth:\n  tokens:\ndbt:\n  namespace:',
  ])('gives the defaults for %j', async (text) => {
    expect(await load(text)).toEqual(defaults);
  });

  it('lets the preset option outrank the file', async () => {
    await writeFile(file, 'preset: ifood');
    expect((await loadSettings({ file, preset: 'default', env: {} })).preset).toBe('default');
  });

  it('accepts any letter case in words, and one item for a list', async () => {
    const settings = await load(`
preset: iFood
domains: { fintech: "{fintech,pay}_*" }
scope: { layers: silver }
rules: { template: Off, columnShare: TRUE, versions: No }
horizon: 3 Days
auth: { tokens: { token: abc, role: ADMIN } }
`);
    expect(settings).toMatchObject({
      preset: 'ifood',
      domains: { fintech: ['{fintech,pay}_*'] },
      scope: { domains: null, layers: ['silver'] },
      rules: { template: false, columnShare: 0.5, versions: false },
      horizonDays: 3,
      auth: { tokens: [{ token: 'abc', role: 'admin' }] },
    });
  });

  it.each(['\r\n', '\r'])('reads a byte-order mark, and lines that end in %j', async (end) => {
    const settings = await load(['\uFEFF# ours', 'preset: ifood', '', 'horizon: 2d'].join(end));
    expect(settings).toMatchObject({ preset: 'ifood', horizonDays: 2 });
  });

  it('keeps text that looks like a number', async () => {
    const settings = await load('auth: { tokens: [{ token: 0123e4, role: viewer }] }');
    expect(settings.auth.tokens[0]?.token).toBe('0123e4');
  });
});

describe('variables', () => {
  it('fill in text, numbers and switches', async () => {
    const text = 'dbt:\n  namespace: pg://${HOST}:1\nrules:\n  template: ${N}\n  versions: ${V}';
    const settings = await load(text, { HOST: 'db', N: '7', V: 'false' });
    expect(settings).toMatchObject({
      dbt: { namespace: 'pg://db:1' },
      rules: { template: 7, versions: false },
    });
  });

  it('are never read as YAML, or as further variables', async () => {
    const token = '"},#${OTHER}$&';
    const settings = await load('auth: { tokens: [{ token: "${T}", role: admin }] }', { T: token });
    expect(settings.auth.tokens).toEqual([{ token, role: 'admin' }]);
  });

  it('are ignored in comments', async () => {
    expect(await load('# horizon: ${UNSET}')).toEqual(defaults);
  });

  it.each(['UNSET', 'constructor'])('must be set: %s', async (name) => {
    expect(await refusal(`\nhorizon: \${${name}}`)).toBe(
      `FILE:2: the environment variable ${name} is not set`,
    );
  });

  it('cannot make an empty token', async () => {
    const text = 'auth: { tokens: [{ token: "${T}", role: admin }] }';
    expect(await refusal(text, { T: '' })).toBe('FILE:1: auth.tokens[0].token is empty');
  });
});

describe('a mistake', () => {
  it.each([
    ['preset: default\nnotifi:\n  settle: 10m', 'FILE:2: unknown key "notifi"'],
    ['rules:\n  versions: true\n  templat:', 'FILE:3: unknown key "rules.templat"'],
    [
      'auth:\n  tokens:\n    - token: a\n      rol: admin',
      'FILE:4: unknown key "auth.tokens[0].rol"',
    ],
    ['aliases:\n  - - { namespace: a, name: b, x: c }', 'FILE:2: unknown key "aliases[0][0].x"'],
    ['preset: fast', 'FILE:1: preset must be one of default, ifood'],
    ['\nhorizon: 7', 'FILE:2: horizon must be a duration'],
    ['horizon: 0d', 'FILE:1: horizon must be a duration'],
    ['rules: { columnShare: 50 }', 'rules.columnShare must be a number from 0 to 1'],
    ['rules:\n  columnShare: 0,5', 'rules.columnShare must be a number from 0 to 1'],
    ['rules: { template: 1 }', 'rules.template must be a whole number from 2'],
    ['scope: { layers: [] }', 'scope.layers is an empty list'],
    ['scope:\n  layers: silver, gold', 'FILE:2: scope.layers holds a comma'],
    ['temporary: [“tmp_*”]', 'FILE:1: temporary[0] has curly quotes'],
    ['```yaml\npreset: ifood\n```', 'FILE:1: not valid YAML: remove the Markdown fence'],
    ['preset:\u00a0ifood\nhorizon: 2d', 'FILE:1: not valid YAML: replace the non-breaking space'],
    ['- preset', 'FILE: the file must be a mapping'],
    ['layers:\n  bronze: [*_bronze.*]', 'FILE:2: put quotes around a value that starts with *'],
    ['preset: ifood\npreset: default', 'FILE:2: not valid YAML: this key is given twice'],
    ['rules:\n\ttemplate: 3', 'FILE:2: not valid YAML: indent with spaces'],
    ['horizon: ${H:-7d}', 'FILE:1: write a variable as ${NAME}'],
    ['namespaces: { "${A}": b }', 'FILE:1: a variable can stand in a value, but not in a key'],
    ['domains: { __proto__: [a] }', 'FILE:1: "__proto__" cannot be a key'],
  ])('is named, with its line: %j', async (text, message) => {
    expect(await refusal(text)).toContain(message);
  });

  it.each([
    '[{ token: s3cret, role: root }]',
    '[{ token: ingest, role: s3cret }]',
    '[{ token:s3cret, role: admin }]',
    '[{ s3cret: admin }]',
    '[s3cret]',
    '[{ token: *s3cret, role: admin }]',
    '[{ token: !s3cret x, role: admin }]',
    '[{ token: "s3cret, role: admin }]',
    '[{ token: "s3cret x", role: admin }]',
    '[{ token: "${s3cret", role: admin }]',
    '[{ token: s3cret, role: admin }, { token: s3cret, role: viewer }]',
  ])('never shows a token: %s', async (tokens) => {
    expect(await refusal(`auth:\n  tokens: ${tokens}`)).not.toContain('s3cret');
  });

  it.each([
    ['lists in lists', `a:\n${'- '.repeat(5000)}b`, 'FILE:2: the file is nested more than 64'],
    ['brackets', `a: ${'['.repeat(5000)}`, 'FILE:1: the file is nested more than 64'],
    ['an alias of itself', 'temporary: &a [*a]', 'aliases expand to too many values'],
    ['aliases that double', `temporary: [&n0 []${doubling.join('')}]`, 'aliases expand'],
    ['many aliases', `temporary: [&a b${', *a'.repeat(10_001)}]`, 'aliases expand'],
    ['too many words', '#\n'.repeat(1_000_001), 'more than 2000000 words'],
    [
      'aliases of a long text',
      `a: [&a ${'b'.repeat(10_000)}${', *a'.repeat(4000)}]`,
      'aliases expand',
    ],
    ['a scheme that every object has', 'catalogs: { a: "constructor://b" }', 'must be thrift://'],
    ['a long number', `rules: { template: ${'1'.repeat(500_000)}x }`, 'a whole number from 2'],
    ['a long price', `prices: { computePerHour: ${'1'.repeat(500_000)}x }`, 'a number from 0'],
  ])('is named at once, whatever its size: %s', async (_, text, message) => {
    expect(await refusal(text)).toContain(message);
  });

  it('is listed for each of very many keys, and shortened for a long one', async () => {
    const keys = Array.from({ length: 20_000 }, (_, n) => `k${n}: a`);
    expect(await refusal(keys.join('\n'))).toContain('and 19980 more');
    expect((await refusal(`{ ${'k'.repeat(9000)}: a }`)).length).toBeLessThan(1100);
  });

  it('does not include a list of 90,000 tables, or a long list with many aliases', async () => {
    const lines = (count: number, line: (n: number) => string) =>
      Array.from({ length: count }, (_, n) => `  ${line(n)}\n`).join('');
    const tables = (count: number) => lines(count, (n) => `- warehouse.table_${n}`);
    const aliases = lines(90, (n) => `team${n}: *some`);
    const text = `temporary:\n${tables(90_000)}owners:\n  all: &some\n${tables(1000)}${aliases}`;
    const { temporary, owners } = await load(text);
    expect([temporary.length, owners['team89']?.length]).toEqual([90_000, 1000]);
  });

  it('does not include aliases within reason, or a long run of slashes', async () => {
    const url = `https://a${'/'.repeat(500_000)}b`;
    const settings = await load(`domains: { a: &all [x], b: *all }\nauth: { url: "${url}/" }`);
    expect(settings).toMatchObject({ domains: { a: ['x'], b: ['x'] }, auth: { url } });
  });

  it('names a missing file, and an encoding other than UTF-8', async () => {
    await expect(loadSettings({ file: join(folder, 'no.yaml'), env: {} })).rejects.toThrow(
      'no.yaml: no such file',
    );
    expect(await refusal(Buffer.from('\uFEFFpreset: ifood', 'utf16le'))).toContain('not UTF-8');
  });
});
