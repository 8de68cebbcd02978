import type { CheckRequest, Removal, Subject } from '@twinlake/contracts';
import type { PrismaClient } from './generated/client.js';
import { NOW } from './now.js';

const PAGE = 1000;

/** Reads the removals that `AuditRepository.append` writes, and lends them to removers. */
export class RemovalRepository {
  constructor(private readonly prisma: PrismaClient) {}

  async find(id: string): Promise<Removal | null> {
    const row = await this.prisma.removal.findUnique({ where: { id } });
    return row && parse(row);
  }

  async latestOf(findingId: string): Promise<Removal | null> {
    const row = await this.prisma.removal.findFirst({
      where: { findingId },
      orderBy: { serial: 'desc' },
    });
    return row && parse(row);
  }

  async active(): Promise<Removal[]> {
    const rows = await this.prisma.removal.findMany({
      where: { active: true },
      orderBy: { serial: 'asc' },
    });
    return rows.map(parse);
  }

  /**
   * The ids of removals by hand whose finding has closed, is about other tables than it was, or may
   * now forbid them: by a check that found rows missing, a borrower or a tag.
   */
  async instructedAndChanged(): Promise<string[]> {
    // jsonb would refuse some names, and a binding is hexadecimal.
    const rows = await this.prisma.$queryRaw<{ id: string }[]>`
      SELECT removal.id FROM removals AS removal JOIN findings AS finding ON finding.id = removal.finding_id
      WHERE removal.active AND removal.due_at IS NULL AND (
        finding.rank IS NULL
        OR substring(finding.body FROM '"binding":"\\w+"') <> substring(removal.body FROM '"binding":"\\w+"')
        OR finding.body ~ '"outcome":"lagging"|"borrowers":[1-9]|"tags":[{]"'
      )`;
    return rows.map(({ id }) => id);
  }

  /** Oldest first, each with the serial of the entry that began it. */
  async list(
    after: number,
    limit: number,
    active?: true,
  ): Promise<{ serial: number; removal: Removal }[]> {
    const rows = await this.prisma.removal.findMany({
      where: { serial: { gt: after }, active },
      orderBy: { serial: 'asc' },
      take: limit,
    });
    return rows.map((row) => ({ serial: Number(row.serial), removal: parse(row) }));
  }

  /** The removal that has been due longest. The claim only spares work: the audit log's order gives safety. */
  async claim(holder: string, leaseMillis: number): Promise<Removal | null> {
    const [row] = await this.prisma.$queryRaw<{ body: string }[]>`
      UPDATE removals SET holder = ${holder}, claimed_until = ${NOW} + ${leaseMillis}::integer
      WHERE id = (
        SELECT id FROM removals
        WHERE active AND due_at <= ${NOW} AND claimed_until <= ${NOW}
        ORDER BY due_at
        LIMIT 1
        FOR UPDATE SKIP LOCKED
      )
      RETURNING body`;
    return row ? parse(row) : null;
  }

  /** Removals whose next step is due, or under way. One that has been put off is not. */
  async unfinished(): Promise<number> {
    const [row] = await this.prisma.$queryRaw<{ count: bigint }[]>`
      SELECT count(*) FROM removals
      WHERE active AND due_at <= ${NOW} AND (holder IS NOT NULL OR claimed_until <= ${NOW})`;
    return Number(row?.count ?? 0);
  }

  /** Renews a claim. False if another holder has taken it over. */
  async hold(id: string, holder: string, millis: number): Promise<boolean> {
    const renewed = await this.prisma.$executeRaw`
      UPDATE removals SET claimed_until = ${NOW} + ${millis}::integer
      WHERE id = ${id} AND holder = ${holder}`;
    return renewed > 0;
  }

  /** Ends a claim. The removal rests for this long, unless it is no longer as its holder saw it. */
  async release(removal: Removal, holder: string, restMillis: number): Promise<void> {
    await this.prisma.$executeRaw`
      UPDATE removals
      SET holder = NULL, claimed_until = 0, due_at = CASE
        WHEN active AND body = ${JSON.stringify(removal)} THEN ${NOW} + ${Math.ceil(restMillis)}::integer
        ELSE due_at
      END
      WHERE id = ${removal.id} AND holder = ${holder}`;
  }

  /** Every stored table with a schema, since the detector keeps one request for each. */
  async knownTables(): Promise<Subject[]> {
    const tables: Subject[] = [];
    for (let after = ''; ;) {
      const rows = await this.prisma.checkRequest.findMany({
        select: { key: true, body: true },
        where: { key: { gt: after } },
        orderBy: { key: 'asc' },
        take: PAGE,
      });
      for (const { key, body } of rows) {
        tables.push((JSON.parse(body) as CheckRequest).table);
        after = key;
      }
      if (rows.length < PAGE) return tables;
    }
  }
}

function parse({ body }: { body: string }): Removal {
  return JSON.parse(body) as Removal;
}
