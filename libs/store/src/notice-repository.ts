import type { PrismaClient } from './generated/client.js';
import { NOW } from './now.js';

/** The store never looks into a value. Null deletes the note. */
export interface NoteChange {
  kind: string;
  key: string;
  value: unknown;
}

export interface StoredNotice {
  record: { serial: number; at: string; outcome: string };
  findingIds: readonly string[];
}

export interface TellerCommit {
  notes: readonly NoteChange[];
  notices: readonly StoredNotice[];
  /** From now. 0 gives the lease up. */
  leaseMillis: number;
}

/** How far the teller's term and its sources have come. */
export interface Pulse {
  epoch: number;
  event: number;
  auditEntry: number;
  /** Facts that the detector has taken. */
  facts: number;
}

export interface NoticePage {
  before: number | null;
  limit: number;
  outcome?: string;
  findingId?: string;
}

const NOTES_A_PAGE = 5000;

/** The teller's lease and memory, and the record of notices. Each change is one statement, and safe to repeat. */
export class NoticeRepository {
  constructor(private readonly prisma: PrismaClient) {}

  /** Begins a term and gives its epoch, unless another holder's lease still runs. */
  async acquire(holder: string, leaseMillis: number): Promise<number | null> {
    const [row] = await this.prisma.$queryRaw<{ epoch: bigint }[]>`
      UPDATE teller_lease
      SET epoch = epoch + 1, holder = ${holder}, lease_until = ${NOW} + ${leaseMillis}::bigint
      WHERE holder = ${holder} OR lease_until <= ${NOW}
      RETURNING epoch`;
    return row ? Number(row.epoch) : null;
  }

  async pulse(): Promise<Pulse> {
    const [row] = await this.prisma.$queryRaw<[Record<keyof Pulse, bigint | null>]>`
      SELECT epoch,
        (SELECT max(sequence) FROM finding_events) AS event,
        (SELECT max(serial) FROM audit_entries) AS "auditEntry",
        (SELECT max(last_serial) FROM detector_state) AS facts
      FROM teller_lease`;
    return {
      epoch: Number(row.epoch),
      event: Number(row.event),
      auditEntry: Number(row.auditEntry),
      facts: Number(row.facts),
    };
  }

  /** Also renews the lease. If another term has begun, it writes nothing and returns false. */
  async commit(epoch: number, { notes, notices, leaseMillis }: TellerCommit): Promise<boolean> {
    const keyOf = ({ kind, key }: NoteChange): string => `${kind} ${key}`;
    const kept = notes.filter(({ value }) => value !== null);
    const deleted = notes.filter(({ value }) => value === null);
    const fence = await this.prisma.$queryRaw<unknown[]>`
      WITH fence AS (
        UPDATE teller_lease SET lease_until = ${NOW} + ${leaseMillis}::bigint
        WHERE epoch = ${epoch}::bigint
        RETURNING epoch
      ), deleted AS (
        DELETE FROM teller_notes USING fence WHERE key = ANY (${deleted.map(keyOf)}::text[])
      ), kept AS (
        INSERT INTO teller_notes (key, kind, body)
        SELECT given.* FROM fence, unnest(
          ${kept.map(keyOf)}::text[],
          ${kept.map(({ kind }) => kind)}::text[],
          ${kept.map(({ value }) => JSON.stringify(value))}::text[]
        ) AS given
        ON CONFLICT (key) DO UPDATE SET body = excluded.body
      ), recorded AS (
        INSERT INTO notices (serial, recorded_at, outcome, finding_ids, body)
        SELECT given.* FROM fence, unnest(
          ${notices.map(({ record }) => record.serial)}::bigint[],
          ${notices.map(({ record }) => Date.parse(record.at))}::bigint[],
          ${notices.map(({ record }) => record.outcome)}::text[],
          ${notices.map(({ findingIds }) => ` ${findingIds.join(' ')} `)}::text[],
          ${notices.map(({ record }) => JSON.stringify(record))}::text[]
        ) AS given
        ON CONFLICT DO NOTHING
      )
      SELECT epoch FROM fence`;
    return fence.length > 0;
  }

  async notes<Value>(kind: string): Promise<Map<string, Value>> {
    const notes = new Map<string, Value>();
    let after: string | undefined = '';
    while (after !== undefined) {
      const rows: { key: string; body: string }[] = await this.prisma.tellerNote.findMany({
        where: { kind, key: { gt: after } },
        orderBy: { key: 'asc' },
        take: NOTES_A_PAGE,
      });
      for (const { key, body } of rows) {
        notes.set(key.slice(kind.length + 1), JSON.parse(body) as Value);
      }
      after = rows[NOTES_A_PAGE - 1]?.key;
    }
    return notes;
  }

  /** Newest first. */
  async list<Record>({ before, limit, outcome, findingId }: NoticePage): Promise<Record[]> {
    // PostgreSQL refuses this character in text, so no stored id has it.
    if (findingId?.includes('\0')) return [];
    const rows = await this.prisma.$queryRaw<{ body: string }[]>`
      SELECT body FROM notices
      WHERE serial < ${before ?? Number.MAX_SAFE_INTEGER}::bigint
        AND outcome = coalesce(${outcome ?? null}::text, outcome)
        AND strpos(finding_ids, ${findingId === undefined ? '' : ` ${findingId} `}::text) > 0
      ORDER BY serial DESC
      LIMIT ${limit}::integer`;
    return rows.map(({ body }) => JSON.parse(body) as Record);
  }

  async countSentSince(at: number): Promise<number> {
    return this.prisma.notice.count({ where: { outcome: 'sent', recordedAt: { gte: at } } });
  }

  async prune(before: number): Promise<void> {
    await this.prisma.$executeRaw`DELETE FROM notices WHERE recorded_at < ${before}::bigint`;
  }
}
