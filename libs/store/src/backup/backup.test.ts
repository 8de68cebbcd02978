import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { migrate, readMigrations } from '../migrations.js';
import { MIGRATIONS, useDatabase } from '../testing/index.js';
import { createdBy } from './backup-format.js';
import { loadBackup } from './load-backup.js';
import { writeBackup } from './write-backup.js';

const [source, target] = [useDatabase(), useDatabase()];
const known = await readMigrations(MIGRATIONS);
const SAMPLES = {
  bigint: '9007199254740993',
  integer: '7',
  boolean: 'true',
  'double precision': "'0.30000000000000004'",
  bytea: "'\\x00ff'",
  text: `E'{"a": "\\\\u0000"}\\r\\n\\u2028é😀'''`,
};

async function exported(migrations = known) {
  let text = '';
  await writeBackup(source.driver(), migrations, async (more) => void (text += more));
  return text.split(/[\n\u2028]/);
}
const load = (lines: string[], isNewSource = false, migrations = known) =>
  loadBackup(target.driver(), migrations, Readable.from(lines), { isNewSource });
const tablesOf = async ({ sql }: typeof source) =>
  (
    await sql(
      "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations' ORDER BY 1",
    )
  ).map(({ name }) => name);

it('carries a row of every table exactly, and leaves tables that are not its own', async () => {
  await source.open();
  const tables = await tablesOf(source);
  expect(createdBy(known, 'TABLE').sort()).toEqual(tables);
  const filled = tables.filter(
    (name) => !/^(detector_state|teller_lease|audit_relay|sessions|inquiries)$/.test(name),
  );
  for (const table of filled) {
    const columns = await source.sql(
      `SELECT data_type FROM information_schema.columns WHERE table_name = '${table}' ORDER BY ordinal_position`,
    );
    await source.sql(
      `INSERT INTO ${table} VALUES (${columns.map(({ data_type }) => SAMPLES[data_type])})`,
    );
  }
  await target.open();
  for (const { sql } of [source, target]) await sql('CREATE TABLE theirs AS SELECT random() AS x');
  const theirs = await target.sql('TABLE theirs');

  await load(await exported());
  for (const table of tables) {
    const query = `SELECT own::text FROM ${table} AS own ORDER BY 1`;
    expect(await target.sql(query), table).toEqual(await source.sql(query));
  }
  expect(await target.sql('TABLE theirs')).toEqual(theirs);
  expect(await target.sql("SELECT nextval('webhook_deliveries_serial_seq')::text AS next")).toEqual(
    [{ next: '9007199254740994' }],
  );
  await expect(target.sql('DELETE FROM audit_entries')).rejects.toThrow('append-only');
});

it('migrates the backup of an older version, and forgets its place in Kafka', async () => {
  await migrate(source.driver(), known.slice(0, 1));
  await source.sql(
    `INSERT INTO retained_facts VALUES (1, 2, 1, '{}', 2); UPDATE detector_state SET offsets = '{"0": 5}'`,
  );
  const store = await target.open();
  expect(await load(await exported(), true)).toMatchObject({ retained_facts: 1 });
  expect(await migrate(target.driver(), known)).toBe(0);
  expect(await store.detector.acquire('new', 1000)).toMatchObject({ offsets: {} });
  expect(await target.sql('TABLE installation')).not.toEqual(
    await source.sql('TABLE installation'),
  );
});

it('relays every decision again, since one may have been on its way', async () => {
  await (await source.open()).audit.advance(7);
  const { audit } = await target.open();
  await load(await exported());
  expect(await audit.relayed()).toBe(0);
});

it.each([
  ['is cut short', (lines) => lines.slice(0, -2)],
  [
    'has 0 rows of installation',
    (lines) => lines.filter((line) => !line.includes('"table":"installation"')),
  ],
  ['is damaged', (lines) => lines.with(1, lines[1].slice(0, 20))],
  ['is damaged', (lines) => [...lines, ...lines]],
  ["not Twinlake's", (lines) => lines.toSpliced(1, 0, '{"table":"pg_class","row":{}}')],
  ['not a file from', () => ['{"eventType":"START"}']],
  ['format 2. Use a newer', (lines) => lines.with(0, lines[0].replace('"format":1', '"format":2'))],
  ['does not know. Use a newer', (lines) => lines.with(0, lines[0].replace('_initial', '_later'))],
])('refuses a backup that %s, and changes nothing', async (cause, spoil) => {
  await source.open();
  await target.open();
  const before = await target.sql('TABLE installation');
  await expect(load(spoil(await exported()))).rejects.toThrow(cause);
  expect(await target.sql('TABLE installation')).toEqual(before);
});

it('refuses to export or replace the database of a newer version, or to replace one with state', async () => {
  const older = known.slice(0, -1);
  await migrate(source.driver(), older);
  const lines = await exported(older);
  await target.open();
  await expect(load(lines, false, older)).rejects.toThrow(/database has migration.*newer/);
  await source.open();
  await expect(exported(older)).rejects.toThrow('newer');
  await target.sql("INSERT INTO retained_facts VALUES (1, 2, 1, '{}', 2)");
  await expect(load(lines)).rejects.toThrow('already holds');
});
