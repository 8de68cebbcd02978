import { isActive, type AuditEntry, type Removal } from '@twinlake/contracts';
import type { PrismaClient } from './generated/client.js';

/** A decision that is in force, with the incarnations that it is bound to. */
export interface Standing {
  entry: AuditEntry;
  table: string;
  keeper: string;
}

/** An entry of the audit log, and all that changes with it. */
export interface AuditChange {
  entry: AuditEntry;
  requestId: string | null;
  /** For the detector. `facts` is JSON, which the store never parses. */
  message: { format: number; facts: string };
  /** The finding's standing decision from now on. Left out, it stays. */
  standing?: Standing | null;
  /** `dueAt` is when it next needs a remover, in milliseconds since 1970. */
  removal?: { removal: Removal; dueAt: number | null };
}

/**
 * The audit log, which also puts all decisions and all steps of removals in one order. A writer notes
 * the head, reads what it needs, and appends the next serial. If another got there first, it starts over.
 */
export class AuditRepository {
  constructor(private readonly prisma: PrismaClient) {}

  async head(): Promise<number> {
    const { _max } = await this.prisma.auditEntry.aggregate({ _max: { serial: true } });
    return Number(_max.serial ?? 0);
  }

  /** One statement. Returns false, and writes nothing, if the entry's serial is taken. */
  async append({ entry, requestId, message, standing, removal }: AuditChange): Promise<boolean> {
    const until = standing?.entry.until ? Date.parse(standing.entry.until) : null;
    const rows = await this.prisma.$queryRaw<unknown[]>`
      WITH entry AS (
        INSERT INTO audit_entries (serial, finding_id, request_id, body, facts, format)
        VALUES (
          ${entry.serial}::bigint, ${entry.findingId}, ${requestId}::text, ${JSON.stringify(entry)},
          ${message.facts}, ${message.format}::integer
        )
        ON CONFLICT (serial) DO NOTHING
        RETURNING serial, finding_id
      ), withdrawn AS (
        DELETE FROM standing_decisions AS standing USING entry
        WHERE ${standing === null}::boolean AND standing.finding_id = entry.finding_id
      ), standing AS (
        INSERT INTO standing_decisions (finding_id, until, body)
        SELECT finding_id, ${until}::bigint, ${JSON.stringify(standing ?? null)}::text
        FROM entry WHERE ${Boolean(standing)}::boolean
        ON CONFLICT (finding_id) DO UPDATE SET until = excluded.until, body = excluded.body
      ), removal AS (
        INSERT INTO removals (id, finding_id, serial, active, body, due_at, claimed_until)
        SELECT ${removal?.removal.id ?? ''}::text, finding_id, serial, ${isActive(removal?.removal)}::boolean,
          ${JSON.stringify(removal?.removal ?? null)}::text, ${removal?.dueAt ?? null}::bigint, 0
        FROM entry WHERE ${Boolean(removal)}::boolean
        ON CONFLICT (id) DO UPDATE SET active = excluded.active, body = excluded.body, due_at = excluded.due_at
      )
      SELECT serial FROM entry`;
    return rows.length > 0;
  }

  /** Oldest first. */
  async list(page: { after: number; limit?: number; findingId?: string }): Promise<AuditEntry[]> {
    const rows = await this.prisma.auditEntry.findMany({
      select: { body: true },
      where: { serial: { gt: page.after }, findingId: page.findingId },
      orderBy: { serial: 'asc' },
      take: page.limit,
    });
    return rows.map(({ body }) => JSON.parse(body) as AuditEntry);
  }

  /** Newest first, from just before a serial if one is given. */
  async latest(page: {
    before?: number;
    limit: number;
    findingId?: string;
  }): Promise<AuditEntry[]> {
    const rows = await this.prisma.auditEntry.findMany({
      select: { body: true },
      where: { serial: { lt: page.before }, findingId: page.findingId },
      orderBy: { serial: 'desc' },
      take: page.limit,
    });
    return rows.map(({ body }) => JSON.parse(body) as AuditEntry);
  }

  async messages(
    after: number,
    limit: number,
  ): Promise<(AuditChange['message'] & { serial: number })[]> {
    const rows = await this.prisma.auditEntry.findMany({
      select: { serial: true, facts: true, format: true },
      where: { serial: { gt: after } },
      orderBy: { serial: 'asc' },
      take: limit,
    });
    return rows.map((row) => ({ ...row, serial: Number(row.serial) }));
  }

  /** The last entry whose facts are in the fact log. */
  async relayed(): Promise<number> {
    const row = await this.prisma.auditRelay.findFirstOrThrow();
    return Number(row.position);
  }

  async advance(serial: number): Promise<void> {
    await this.prisma.auditRelay.updateMany({
      where: { position: { lt: serial } },
      data: { position: serial },
    });
  }

  async findRequest(findingId: string, requestId: string): Promise<AuditEntry | null> {
    const row = await this.prisma.auditEntry.findFirst({ where: { requestId, findingId } });
    return row && (JSON.parse(row.body) as AuditEntry);
  }

  async standing(findingId: string): Promise<Standing | null> {
    const row = await this.prisma.standingDecision.findUnique({ where: { findingId } });
    return row && (JSON.parse(row.body) as Standing);
  }

  async firstExpired(now: number): Promise<Standing | null> {
    const row = await this.prisma.standingDecision.findFirst({ where: { until: { lte: now } } });
    return row && (JSON.parse(row.body) as Standing);
  }
}
