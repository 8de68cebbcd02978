import type { PrismaClient } from './generated/client.js';

export interface StoredEvent {
  sequence: number;
  findingId: string;
  /** The CloudEvent's JSON, on one line. */
  body: string;
}

export interface EventPage {
  after: number;
  limit: number;
  /** Only the events of this finding. */
  findingId?: string;
}

/** Reads the events that `DetectorRepository` commits. Sequences count from 1. */
export class EventRepository {
  constructor(private readonly prisma: PrismaClient) {}

  /** The CloudEvents `source` of this database's events. */
  async source(): Promise<string> {
    const { id } = await this.prisma.installation.findFirstOrThrow();
    return `urn:uuid:${id}`;
  }

  async lastSequence(): Promise<number> {
    const { _max } = await this.prisma.findingEvent.aggregate({ _max: { sequence: true } });
    return Number(_max.sequence ?? 0);
  }

  async find(sequence: number): Promise<StoredEvent | null> {
    const row = await this.prisma.findingEvent.findUnique({ where: { sequence } });
    return row && { sequence, findingId: row.findingId, body: row.body };
  }

  async list({ after, limit, findingId }: EventPage): Promise<StoredEvent[]> {
    const rows = await this.prisma.findingEvent.findMany({
      select: { sequence: true, findingId: true, body: true },
      where: { sequence: { gt: after }, findingId },
      orderBy: { sequence: 'asc' },
      take: limit,
    });
    return rows.map((row) => ({ ...row, sequence: Number(row.sequence) }));
  }

  /** A finding's events up to a sequence, newest first. */
  async latestOf(findingId: string, through: number, limit: number): Promise<string[]> {
    const rows = await this.prisma.findingEvent.findMany({
      select: { body: true },
      where: { findingId, sequence: { lte: through } },
      orderBy: { sequence: 'desc' },
      take: limit,
    });
    return rows.map(({ body }) => body);
  }

  /** How many findings opened and closed in each hour, among a range of events. `at` is in milliseconds. */
  async countByHour(
    after: number,
    through: number,
  ): Promise<{ at: number; detected: number; resolved: number }[]> {
    // The event's own time comes before its data. jsonb would refuse some names.
    const rows = await this.prisma.$queryRaw<
      { hour: string; detected: bigint; resolved: bigint }[]
    >`
      SELECT left(split_part(left(body, 400), '"time":"', 2), 13) AS hour,
        count(*) FILTER (WHERE type = 'detected') AS detected,
        count(*) FILTER (WHERE type = 'resolved') AS resolved
      FROM finding_events
      WHERE sequence > ${after}::bigint AND sequence <= ${through}::bigint AND type <> 'updated'
      GROUP BY 1`;
    return rows.map(({ hour, detected, resolved }) => ({
      at: Date.parse(`${hour}:00:00Z`),
      detected: Number(detected),
      resolved: Number(resolved),
    }));
  }

  /** The last event that a consumer has dealt with. From now on, later ones are kept for it. */
  async position(consumer: string): Promise<number> {
    await this.advance(consumer, 0);
    const row = await this.prisma.consumerOffset.findUniqueOrThrow({ where: { consumer } });
    return Number(row.position);
  }

  /** A position never goes back. */
  async advance(consumer: string, sequence: number): Promise<void> {
    await this.prisma.$executeRaw`
      INSERT INTO consumer_offsets (consumer, position) VALUES (${consumer}, ${sequence}::bigint)
      ON CONFLICT (consumer) DO UPDATE
      SET position = greatest(consumer_offsets.position, excluded.position)`;
  }

  /**
   * Webhooks get their events through the outbox on Kafka, and straight from this table without. When a
   * database moves between the two, the new consumer goes on where the other stopped.
   */
  async succeed(former: 'outbox' | 'webhooks', heir: 'outbox' | 'webhooks'): Promise<void> {
    await this.prisma.$executeRaw`
      WITH former AS (DELETE FROM consumer_offsets WHERE consumer = ${former} RETURNING position)
      INSERT INTO consumer_offsets (consumer, position) SELECT ${heir}::text, position FROM former
      ON CONFLICT (consumer) DO NOTHING`;
  }

  /** No more events are kept for the consumer. */
  async forget(consumer: string): Promise<void> {
    await this.prisma.consumerOffset.deleteMany({ where: { consumer } });
  }

  /** Deletes the updates up to a sequence that a later event has replaced and no consumer awaits. */
  async pruneUpdates(through: number): Promise<void> {
    await this.prisma.$executeRaw`
      DELETE FROM finding_events AS event USING findings AS finding
      WHERE event.type = 'updated'
        AND event.sequence <= least(${through}::bigint, (SELECT min(position) FROM consumer_offsets))
        AND finding.id = event.finding_id AND finding.sequence > event.sequence`;
  }
}
