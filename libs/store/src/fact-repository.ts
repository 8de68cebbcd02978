import type { PrismaClient } from './generated/client.js';
import { jsonTexts } from './json-texts.js';

export interface FactRow {
  /** Milliseconds since 1970, UTC. */
  receivedAt: number;
  format: number;
  /** JSON, which the store never parses. */
  facts: string;
  trace?: string;
}

export interface PositionedFactRow extends FactRow {
  position: number;
}

export interface FactPage {
  after: number;
  through: number;
  /** The page ends with the row that takes it to this many characters. */
  size: number;
}

/** The table behind the embedded fact log. Positions count from 1, without gaps. */
export class FactRepository {
  constructor(private readonly prisma: PrismaClient) {}

  async lastPosition(): Promise<number> {
    const { _max } = await this.prisma.factMessage.aggregate({ _max: { position: true } });
    return Number(_max.position ?? 0);
  }

  /** Commits the rows together, and returns the position of the last. */
  async append(rows: readonly FactRow[]): Promise<number> {
    const [added] = await this.prisma.$queryRaw<[{ last: bigint }]>`
      WITH added AS (
        INSERT INTO fact_messages (position, received_at, format, size, facts, trace)
        SELECT (SELECT coalesce(max(position), 0) FROM fact_messages) + place,
               received_at, format, size, facts, nullif(trace, '')
        FROM unnest(
          ${rows.map((row) => row.receivedAt)}::bigint[],
          ${rows.map((row) => row.format)}::integer[],
          ${rows.map((row) => row.facts.length)}::integer[],
          ${jsonTexts(rows.map((row) => row.facts))},
          ${rows.map((row) => row.trace ?? '')}::text[]
        ) WITH ORDINALITY AS message (received_at, format, size, facts, trace, place)
        RETURNING position
      )
      SELECT max(position) AS last FROM added`;
    return Number(added.last);
  }

  /** The last row stays, since the next position follows from it. */
  async deleteBefore(position: number): Promise<void> {
    await this.prisma.factMessage.deleteMany({ where: { position: { lt: position } } });
  }

  async read({ after, through, size }: FactPage): Promise<PositionedFactRow[]> {
    const rows = await this.prisma.$queryRaw<
      {
        position: bigint;
        received_at: bigint;
        format: number;
        facts: string;
        trace: string | null;
      }[]
    >`
      SELECT position, received_at, format, facts, trace
      FROM (
        SELECT *, sum(size) OVER (ORDER BY position) - size AS size_before
        FROM fact_messages
        WHERE position > ${after}::bigint AND position <= ${through}::bigint
      ) AS page
      WHERE size_before < ${size}::bigint
      ORDER BY position`;
    return rows.map((row) => ({
      position: Number(row.position),
      receivedAt: Number(row.received_at),
      format: row.format,
      facts: row.facts,
      trace: row.trace ?? undefined,
    }));
  }
}
