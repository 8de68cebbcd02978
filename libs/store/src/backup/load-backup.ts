import type { z } from 'zod';
import type { Driver, SqlSession } from '../driver.js';
import { among, applyPending, lockMigrations, type Migration } from '../migrations.js';
import { StoreError } from '../store-error.js';
import {
  BACKUP_FORMAT,
  createdBy,
  headSchema,
  lineSchema,
  type RowCounts,
} from './backup-format.js';
import { vacate } from './vacate.js';

const CHARACTERS_AT_ONCE = 4 * 1024 * 1024;
const ADVICE = 'Nothing was imported';

/** Loads a backup into an empty database and migrates it: all of it, or nothing. */
export function loadBackup(
  driver: Driver,
  known: readonly Migration[],
  lines: AsyncIterable<string>,
  { isNewSource }: { isNewSource: boolean },
): Promise<RowCounts> {
  return driver.transaction(async (session) => {
    await lockMigrations(session);
    let loader: Loader | undefined;
    let end: RowCounts | undefined;
    for await (const line of lines) {
      if (line.trim() === '') continue;
      if (!loader) {
        const migrations = migrationsIn(line, known);
        await vacate(session, known);
        await applyPending(session, migrations);
        loader = await Loader.open(session, createdBy(migrations, 'TABLE'));
        continue;
      }
      const parsed = end ? undefined : parse(lineSchema, line);
      if (!parsed) throw new StoreError(`The backup is damaged. ${ADVICE}`);
      if ('end' in parsed) end = parsed.end;
      else await loader.add(parsed.table, line);
    }
    if (!loader || !end) throw new StoreError(`The backup is cut short. ${ADVICE}`);
    await loader.finish(end);
    await applyPending(session, known);
    await settleIn(session, isNewSource);
    return end;
  });
}

function migrationsIn(line: string, known: readonly Migration[]): Migration[] {
  const head = parse(headSchema, line);
  if (!head) throw new StoreError('This is not a file from "twinlake export"');
  if (head.format > BACKUP_FORMAT)
    throw new StoreError(`The backup has format ${head.format}. Use a newer Twinlake`);
  return among(known, head.migrations, 'The backup');
}

function parse<Line>(schema: z.ZodType<Line>, line: string): Line | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** PostgreSQL reads each row from its line, so that no number passes through JavaScript. */
class Loader {
  private table = '';
  private lines: string[] = [];
  private characters = 0;

  private constructor(
    private readonly session: SqlSession,
    private readonly counts: Map<string, number>,
  ) {}

  /** Migrations put a first row in some tables. The audit log has none, and allows no DELETE. */
  static async open(session: SqlSession, tables: readonly string[]): Promise<Loader> {
    for (const table of tables.filter((name) => name !== 'audit_entries')) {
      await session.exec(`DELETE FROM "${table}"`);
    }
    return new Loader(session, new Map(tables.map((table) => [table, 0])));
  }

  async add(table: string, line: string): Promise<void> {
    const count = this.counts.get(table);
    if (count === undefined)
      throw new StoreError(`The backup has a table that is not Twinlake's. ${ADVICE}`);
    if (table !== this.table || this.characters > CHARACTERS_AT_ONCE) await this.flush();
    this.counts.set(table, count + 1);
    this.table = table;
    this.lines.push(line);
    this.characters += line.length;
  }

  async finish(expected: RowCounts): Promise<void> {
    await this.flush();
    for (const [table, count] of this.counts) {
      if (count === (expected[table] ?? 0)) continue;
      throw new StoreError(
        `The backup has ${count} rows of ${table}, and was written with ${expected[table] ?? 0}. ${ADVICE}`,
      );
    }
  }

  private async flush(): Promise<void> {
    if (this.lines.length === 0) return;
    await this.session.query(
      `INSERT INTO "${this.table}" SELECT own.* FROM json_array_elements($1::text::json) AS line,
         json_populate_record(NULL::"${this.table}", line -> 'row') AS own`,
      [`[${this.lines.join()}]`],
    );
    this.lines = [];
    this.characters = 0;
  }
}

/**
 * No lease is held here, and a place in a Kafka topic would mean nothing on another broker. Decisions are
 * relayed again, since some may have been on that topic and not yet applied.
 */
async function settleIn(session: SqlSession, isNewSource: boolean): Promise<void> {
  await session.exec(`
    UPDATE detector_state SET lease_until = 0,
      offsets = json_strip_nulls(json_build_object('table', offsets::json -> 'table'))::text;
    UPDATE teller_lease SET lease_until = 0;
    UPDATE audit_relay SET position = 0;
    SELECT setval(pg_get_serial_sequence('webhook_deliveries', 'serial'), max(serial)) FROM webhook_deliveries`);
  if (isNewSource) await session.exec('UPDATE installation SET id = gen_random_uuid()::text');
}
