import { gzipSync } from 'node:zlib';
import type { Finding } from '@twinlake/contracts';
import { benchmarkLake, demoLake } from '@twinlake/lake-generator';
import { describe, expect, it } from 'vitest';
import { jsonLines, scratchFolder, twinlake } from '../support/cli.js';

const folder = scratchFolder();
const demo = demoLake(Date.UTC(2025, 5, 1));
const demoText = jsonLines(demo.events);
const lake = folder.save('lake.jsonl', demoText);

async function scanJson(args: string[], stdin?: string) {
  const { status, stdout } = await twinlake(['scan', ...args, '--format', 'json'], { stdin });
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

describe('scan', () => {
  it('finds the planted duplicates of the demo lake, and nothing else', async () => {
    const { findings } = await scanJson([lake]);
    const found = findings.map(({ table, keeper, action }: Finding) => [
      table.name,
      keeper.name,
      action,
    ]);
    expect(found.sort()).toEqual([
      ['finance_gold.store_revenue', 'sales_gold.daily_revenue', 'verify'],
      ['finance_silver.invoice_lines', 'sales_silver.order_items', 'verify'],
      ['finance_silver.orders_export', 'sales_silver.orders', 'verify'],
      ['fintech_silver.payments_copy', 'fintech_silver.payments', 'verify'],
      ['logistics_silver.deliveries', 'logistics_silver.deliveries_enriched', 'align'],
      ['marketing_silver.contacts', 'crm_silver.customers', 'verify'],
    ]);
    expect(demo.planted.map(({ table }) => table).sort()).toEqual(
      found.map(([table]: string[]) => table),
    );
  });

  it('prints the funnel, the coverage and the findings, and nothing on standard error', async () => {
    const { status, stdout, stderr } = await twinlake(['scan', lake]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toMatch(/^Funnel[^]+^Coverage[^]+^Findings: 6 tables under 6 keepers/m);
    expect(stdout).toContain('Do not delete anything on a suspected finding.');
  });

  it('limits the report to 20 keepers, but never the JSON or the CSV', async () => {
    const file = folder.save('large.jsonl', jsonLines(benchmarkLake(2500).events));
    const { findings } = await scanJson([file, '--limit', '1']);
    const keepers = async (...args: string[]) =>
      (await twinlake(['scan', file, ...args])).stdout.match(/^\d+\. Keeper/gm)?.length;
    const csv = await twinlake(['scan', file, '--format', 'CSV', '--limit', '1']);

    expect(findings.length).toBeGreaterThanOrEqual(25);
    expect(await keepers()).toBe(20);
    expect(await keepers('--limit', '3')).toBe(3);
    expect(await keepers('--limit', 'all')).toBe(
      new Set(findings.map(({ keeper }: Finding) => keeper.name)).size,
    );
    expect(csv.stdout.trimEnd().split('\n')).toHaveLength(findings.length + 1);
  });

  it('gives one result from a file, gzip, standard input and several files', async () => {
    const expected = await scanJson([lake]);
    const early = folder.save('early.jsonl', jsonLines(demo.events.slice(0, 9)));
    const late = folder.save('late.jsonl', jsonLines(demo.events.slice(9)));
    expect(Object.keys(expected)).toEqual([
      'funnel',
      'coverage',
      'findings',
      'excepted',
      'rejected',
    ]);
    expect(await scanJson([folder.save('lake.jsonl.gz', gzipSync(demoText))])).toEqual(expected);
    expect(await scanJson(['-'], demoText)).toEqual(expected);
    expect(await scanJson([late, early])).toEqual(expected);
  });

  it('applies the configuration, and lets --preset outrank it', async () => {
    const config = folder.save('ifood.yaml', 'preset: ifood');
    const tables = async (...args: string[]) =>
      (await scanJson([lake, '--config', config, ...args])).findings.map(
        ({ table }: Finding) => table.name,
      );
    expect(await tables()).not.toContain('finance_gold.store_revenue');
    expect(await tables('--preset', 'Default')).toContain('finance_gold.store_revenue');
  });

  it.each([
    ['suspected', 1],
    ['likely', 1],
    ['verified', 0],
  ])(
    'with suspected and likely findings and --fail-on %s exits %i',
    async (confidence, expected) => {
      const { status, stdout } = await twinlake(['scan', lake, '--fail-on', confidence]);
      expect(status).toBe(expected);
      expect(stdout).toContain('payments_copy');
    },
  );

  it.each(['table', 'csv', 'json'])('lets no name control the terminal in %s', async (format) => {
    const hostile = demoText.replaceAll('payments_copy', 'payments\\u001b[2J\\u009b\\u202e');
    const { stdout } = await twinlake(['scan', '-', '--format', format], { stdin: hostile });
    expect(stdout).toContain('\\u009b\\u202e');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  });

  it('loads neither the server nor the YAML and CSV packages', async () => {
    const { stderr } = await twinlake(['scan', lake], { env: { NODE_DEBUG: 'esm' } });
    expect(stderr).toContain('node_modules/commander');
    expect(stderr).not.toMatch(
      /node_modules\/(@nestjs|@prisma|@electric-sql|yaml|csv-stringify)\//,
    );
  });
});

describe('bad input', () => {
  it('is reported by file and line, while the rest goes on', async () => {
    const file = folder.save('broken.jsonl', `${demoText}{"eventTime": oops}\n{"hello":1}\n`);
    const { status, stdout, stderr } = await twinlake(['scan', file, '--format', 'json']);
    const { findings, rejected } = JSON.parse(stdout);
    const lines = [demo.events.length + 1, demo.events.length + 2];

    expect(status).toBe(0);
    expect(findings).toHaveLength(6);
    expect(rejected).toEqual(
      lines.map((line) => ({ source: file, line, reason: expect.any(String) })),
    );
    expect(stderr).toContain(`${file}:${lines[0]}: ${rejected[0].reason}\n`);
    expect(stderr).toContain(`${demo.events.length} events accepted, 2 rejected.`);
  });

  it('is capped on standard error, and whole in the JSON', async () => {
    const stdin = demoText + '{}\n'.repeat(500);
    const { stdout, stderr } = await twinlake(['scan', '-', '--format', 'json'], { stdin });
    expect(JSON.parse(stdout).rejected).toHaveLength(500);
    expect(stderr.trimEnd().split('\n')).toHaveLength(21);
    expect(stderr).toContain('500 rejected');
  });

  it('may be an empty file beside a good one', async () => {
    const empty = folder.save('rotated.jsonl', '');
    const { findings, rejected } = await scanJson([lake, empty]);
    expect(findings).toHaveLength(6);
    expect(rejected).toMatchObject([{ source: empty, line: null }]);
  });

  it.each([
    ['a missing file', [`${folder.path}/typo.jsonl`], 'typo.jsonl'],
    ['a missing file beside a good one', [lake, `${folder.path}/typo.jsonl`], 'typo.jsonl'],
    ['an empty file', [folder.save('empty.jsonl', '')], 'no readable input'],
    ['only broken lines', [folder.save('junk.jsonl', 'junk\n{}\n')], 'no readable input'],
    [
      'a bad configuration',
      [lake, '--config', folder.save('bad.yaml', '\nnotfy:')],
      'bad.yaml:2: unknown key "notfy"',
    ],
  ])('exits 2 on %s', async (_, args, message) => {
    const { status, stdout, stderr } = await twinlake(['scan', ...args]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
