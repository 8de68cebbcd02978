import { Prisma, type PrismaClient } from './generated/client.js';
import { jsonTexts } from './json-texts.js';
import { NOW } from './now.js';

export type QueueTable = 'check_requests' | 'review_requests';

export interface ClaimedRequest<Request> {
  key: string;
  /** The request as it was stored when it was claimed. */
  body: string;
  request: Request;
}

/**
 * A queue of the engine's requests. The detector's commit adds and removes them. A verifier
 * borrows one, and its answer comes back as facts, which make the detector replace it.
 */
export class RequestQueue<Request> {
  private readonly table: Prisma.Sql;

  constructor(
    protected readonly prisma: PrismaClient,
    table: QueueTable,
  ) {
    this.table = Prisma.raw(table);
  }

  async keys(): Promise<string[]> {
    const rows = await this.prisma.$queryRaw<{ key: string }[]>`SELECT key FROM ${this.table}`;
    return rows.map(({ key }) => key);
  }

  /** The due request with the highest priority. */
  async claim(holder: string, leaseMillis: number): Promise<ClaimedRequest<Request> | null> {
    const [row] = await this.prisma.$queryRaw<{ key: string; body: string }[]>`
      UPDATE ${this.table}
      SET holder = ${holder}, claimed_until = ${NOW} + ${leaseMillis}::integer
      WHERE key = (
        SELECT key FROM ${this.table}
        WHERE not_before <= ${NOW} AND claimed_until <= ${NOW}
        ORDER BY priority DESC
        LIMIT 1
        FOR UPDATE SKIP LOCKED
      )
      RETURNING key, body`;
    return row ? { ...row, request: JSON.parse(row.body) as Request } : null;
  }

  async renew(key: string, holder: string, leaseMillis: number): Promise<void> {
    await this.prisma.$executeRaw`
      UPDATE ${this.table} SET claimed_until = ${NOW} + ${leaseMillis}::integer
      WHERE key = ${key} AND holder = ${holder}`;
  }

  /** Ends a claim. Unless the detector has replaced the request, or does, it rests for this long. */
  async release(
    { key, body }: ClaimedRequest<Request>,
    holder: string,
    restMillis: number,
  ): Promise<void> {
    await this.prisma.$executeRaw`
      UPDATE ${this.table}
      SET holder = NULL,
          claimed_until = CASE WHEN body = ${body} THEN ${NOW} + ${restMillis}::integer ELSE 0 END
      WHERE key = ${key} AND holder = ${holder}`;
  }

  /** Requests that are due and not yet answered. */
  async unanswered(): Promise<number> {
    const [row] = await this.prisma.$queryRaw<{ count: bigint }[]>`
      SELECT count(*) FROM ${this.table}
      WHERE not_before <= ${NOW} AND (holder IS NOT NULL OR claimed_until <= ${NOW})`;
    return Number(row?.count ?? 0);
  }

  /** Requests that are due, whether or not a verifier is at work on them. */
  async due(): Promise<number> {
    const [row] = await this.prisma.$queryRaw<{ due: bigint }[]>`
      SELECT count(*) AS due FROM ${this.table} WHERE not_before <= ${NOW}`;
    return Number(row?.due ?? 0);
  }
}

/** The two clauses of the detector's commit that change a queue, if its `fence` has a row. */
export function queueClauses(
  queue: QueueTable,
  changes: readonly { key: string; request: { priority: number; notBefore: number } | null }[],
): Prisma.Sql {
  const table = Prisma.raw(queue);
  const asked = changes.flatMap(({ key, request }) => (request ? { key, request } : []));
  const withdrawn = changes.flatMap(({ key, request }) => (request ? [] : key));
  return Prisma.sql`
    ${Prisma.raw(`withdrawn_${queue}`)} AS (
      DELETE FROM ${table} USING fence WHERE key = ANY (${withdrawn}::text[])
    ), ${Prisma.raw(`asked_${queue}`)} AS (
      INSERT INTO ${table} AS stored (key, body, priority, not_before, claimed_until)
      SELECT given.*, 0 FROM fence, unnest(
        ${asked.map(({ key }) => key)}::text[],
        ${jsonTexts(asked.map(({ request }) => JSON.stringify(request)))},
        ${asked.map(({ request }) => String(request.priority))}::text[]::float8[],
        ${asked.map(({ request }) => request.notBefore)}::bigint[]
      ) AS given
      ON CONFLICT (key) DO UPDATE SET
        body = excluded.body, priority = excluded.priority, not_before = excluded.not_before,
        claimed_until = CASE WHEN stored.holder IS NULL THEN 0 ELSE stored.claimed_until END
      WHERE stored.body <> excluded.body
    )`;
}
