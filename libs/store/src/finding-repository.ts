import type { Finding } from '@twinlake/contracts';
import type { PrismaClient } from './generated/client.js';
import { rankOf } from './rank.js';

export interface StoredFinding {
  finding: Finding;
  open: boolean;
  /** The event that left the finding in this state. */
  sequence: number;
}

/** Reads the findings that `DetectorRepository` commits. */
export class FindingRepository {
  constructor(private readonly prisma: PrismaClient) {}

  /** Open findings in the order of `compareFindings`. `after` need not be open any more. */
  async listOpen(limit: number, after?: Finding): Promise<StoredFinding[]> {
    const { head, tail } = after ? rankOf(after) : { head: '', tail: '' };
    const rows = await this.prisma.$queryRaw<{ sequence: bigint; body: string }[]>`
      SELECT sequence, body FROM findings
      WHERE (rank, rank_tail) > (decode(${head}, 'hex'), decode(${tail}, 'hex'))
      ORDER BY rank, rank_tail
      LIMIT ${limit}::integer`;
    return rows.map((row) => toStored(row, true));
  }

  /** The findings that changed after an event, in that order. A resolved one comes as null. */
  async changedSince(
    after: number,
    limit: number,
  ): Promise<{ id: string; sequence: number; finding: Finding | null }[]> {
    const rows = await this.prisma.$queryRaw<
      { id: string; sequence: bigint; body: string | null }[]
    >`
      SELECT id, sequence, CASE WHEN rank IS NOT NULL THEN body END AS body FROM findings
      WHERE sequence > ${after}::bigint
      ORDER BY sequence
      LIMIT ${limit}::integer`;
    return rows.map(({ id, sequence, body }) => ({
      id,
      sequence: Number(sequence),
      finding: body === null ? null : (JSON.parse(body) as Finding),
    }));
  }

  countOpen(): Promise<number> {
    return this.prisma.finding.count({ where: { rank: { not: null } } });
  }

  async find(id: string): Promise<StoredFinding | null> {
    // PostgreSQL refuses this character in text, so no stored id has it.
    if (id.includes('\0')) return null;
    const row = await this.prisma.finding.findUnique({ where: { id } });
    return row && toStored(row, row.rank !== null);
  }
}

function toStored(row: { sequence: bigint; body: string }, open: boolean): StoredFinding {
  return { finding: JSON.parse(row.body) as Finding, open, sequence: Number(row.sequence) };
}
