import type { FindingChange, RequestChange, ReviewRequestChange } from '@twinlake/contracts';
import type { PrismaClient } from './generated/client.js';
import { jsonTexts } from './json-texts.js';
import { rankOf } from './rank.js';
import { queueClauses } from './request-queue.js';

/** One detector's right to commit, and where the last commit left off. */
export interface Term {
  epoch: number;
  commits: number;
  lastSerial: number;
  offsets: Readonly<Record<string, number>>;
}

export interface RetainedFact {
  serial: number;
  /** Milliseconds since 1970, UTC. */
  receivedAt: number;
  format: number;
  /** JSON, which the store never parses. */
  fact: string;
}

export interface DetectorCommit extends Pick<Term, 'lastSerial' | 'offsets'> {
  retained: readonly RetainedFact[];
  /** Serials of facts that earlier commits retained. */
  forgotten: readonly number[];
  /** In order of sequence, each with the text of its event. */
  changes: readonly (FindingChange & { sequence: number; event: string })[];
  /** At most one for each key. */
  requests: readonly RequestChange[];
  reviewRequests: readonly ReviewRequestChange[];
}

/** The detector's lease and state. Each method is one statement, so a frozen caller holds no lock. */
export class DetectorRepository {
  constructor(private readonly prisma: PrismaClient) {}

  /** Begins a new term, which ends any other, unless another holder's lease still runs. */
  async acquire(holder: string, leaseMillis: number): Promise<Term | null> {
    const [row] = await this.prisma.$queryRaw<
      { epoch: bigint; commits: bigint; last_serial: bigint; offsets: string }[]
    >`
      UPDATE detector_state
      SET epoch = epoch + 1, holder = ${holder},
          lease_until = extract(epoch FROM now()) * 1000 + ${leaseMillis}::integer
      WHERE holder = ${holder} OR lease_until <= extract(epoch FROM now()) * 1000
      RETURNING epoch, commits, last_serial, offsets`;
    if (!row) return null;
    return {
      epoch: Number(row.epoch),
      commits: Number(row.commits),
      lastSerial: Number(row.last_serial),
      offsets: JSON.parse(row.offsets) as Term['offsets'],
    };
  }

  /** Whether a detector has read its facts from Kafka, or is at work in a cluster now. */
  async isClusters(): Promise<boolean> {
    const { offsets, leaseUntil } = await this.prisma.detectorState.findFirstOrThrow();
    const partitions = Object.keys(JSON.parse(offsets) as Term['offsets']);
    return leaseUntil > Date.now() || partitions.some((partition) => partition !== 'table');
  }

  /** The table's positions then begin anew, so the place among them goes in the same statement. */
  async emptyFactTable(epoch: number): Promise<void> {
    await this.prisma.$executeRaw`
      WITH fence AS (
        UPDATE detector_state SET offsets = (offsets::jsonb - 'table')::text
        WHERE epoch = ${epoch}::bigint RETURNING epoch
      )
      DELETE FROM fact_messages USING fence`;
  }

  /** Returns whether the term still stands. A lease of 0 gives it up. */
  async renew(epoch: number, leaseMillis: number): Promise<boolean> {
    const updated = await this.prisma.$executeRaw`
      UPDATE detector_state
      SET lease_until = floor(extract(epoch FROM now()) * 1000) + ${leaseMillis}::integer
      WHERE epoch = ${epoch}::bigint`;
    return updated > 0;
  }

  /** A page ends at `limit` facts, or with the one that takes it to `size` characters. */
  async retained(page: { after: number; limit: number; size: number }): Promise<RetainedFact[]> {
    const rows = await this.prisma.$queryRaw<
      { serial: bigint; received_at: bigint; format: number; fact: string }[]
    >`
      SELECT serial, received_at, format, fact
      FROM (
        SELECT *, sum(size) OVER (ORDER BY serial) - size AS size_before
        FROM (
          SELECT * FROM retained_facts WHERE serial > ${page.after}::bigint
          ORDER BY serial LIMIT ${page.limit}::integer
        ) AS next
      ) AS page
      WHERE size_before < ${page.size}::bigint
      ORDER BY serial`;
    return rows.map(({ serial, received_at, format, fact }) => ({
      serial: Number(serial),
      receivedAt: Number(received_at),
      format,
      fact,
    }));
  }

  /**
   * Writes state, offsets, findings, events and requests together, and returns the term after that. If another
   * term has begun it writes nothing and returns null. It may be repeated when its answer is lost.
   */
  async commit(term: Term, commit: DetectorCommit): Promise<Term | null> {
    const { epoch, commits } = term;
    const next = {
      epoch,
      commits: commits + 1,
      lastSerial: commit.lastSerial,
      offsets: commit.offsets,
    };
    if (await this.write(term, commit)) return next;
    const isWritten = await this.prisma.detectorState.count({
      where: { epoch, commits: next.commits },
    });
    return isWritten > 0 ? next : null;
  }

  private async write({ epoch, commits }: Term, commit: DetectorCommit): Promise<boolean> {
    const { retained, forgotten, changes } = commit;
    const ranks = changes.map(({ type, finding }) =>
      type === 'resolved' ? null : rankOf(finding),
    );
    const fence = await this.prisma.$queryRaw<unknown[]>`
      WITH fence AS (
        UPDATE detector_state
        SET commits = commits + 1, last_serial = ${commit.lastSerial}::bigint,
            offsets = ${JSON.stringify(commit.offsets)}
        WHERE epoch = ${epoch}::bigint AND commits = ${commits}::bigint
        RETURNING epoch
      ), retained AS (
        INSERT INTO retained_facts (serial, received_at, format, size, fact)
        SELECT given.* FROM fence, unnest(
          ${retained.map((row) => row.serial)}::bigint[],
          ${retained.map((row) => row.receivedAt)}::bigint[],
          ${retained.map((row) => row.format)}::integer[],
          ${retained.map((row) => row.fact.length)}::integer[],
          ${jsonTexts(retained.map((row) => row.fact))}
        ) AS given
      ), forgotten AS (
        DELETE FROM retained_facts USING fence WHERE serial = ANY (${forgotten}::bigint[])
      ),
      ${queueClauses('check_requests', commit.requests)},
      ${queueClauses('review_requests', commit.reviewRequests)},
      change AS (
        SELECT given.* FROM fence, unnest(
          ${changes.map((change) => change.sequence)}::bigint[],
          ${changes.map((change) => change.finding.id)}::text[],
          ${changes.map((change) => change.type)}::text[],
          ${ranks.map((rank) => rank?.head ?? '')}::text[],
          ${ranks.map((rank) => rank?.tail ?? '')}::text[],
          ${jsonTexts(changes.map((change) => JSON.stringify(change.finding)))},
          ${jsonTexts(changes.map((change) => change.event))}
        ) AS given (sequence, id, type, rank, rank_tail, body, event)
      ), saved_events AS (
        INSERT INTO finding_events (sequence, finding_id, type, body)
        SELECT sequence, id, type, event FROM change
      ), saved_findings AS (
        INSERT INTO findings (id, rank, rank_tail, sequence, body)
        SELECT DISTINCT ON (id)
          id, decode(nullif(rank, ''), 'hex'), decode(rank_tail, 'hex'), sequence, body
        FROM change
        ORDER BY id, sequence DESC
        ON CONFLICT (id) DO UPDATE SET
          rank = excluded.rank, rank_tail = excluded.rank_tail,
          sequence = excluded.sequence, body = excluded.body
      )
      SELECT epoch FROM fence`;
    return fence.length > 0;
  }
}
