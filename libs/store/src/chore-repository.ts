import type { PrismaClient } from './generated/client.js';
import { NOW } from './now.js';

/** The schedule of work that one replica does for all. It outlasts restarts. */
export class ChoreRepository {
  constructor(private readonly prisma: PrismaClient) {}

  /** Takes the chore if it is due, or if it was put off for longer than its period now allows. */
  async claim(
    name: string,
    holder: string,
    millis: { lease: number; every: number },
  ): Promise<boolean> {
    const taken = await this.prisma.$executeRaw`
      INSERT INTO chores (name, holder, due_at, position)
      VALUES (${name}, ${holder}, ${NOW} + ${millis.lease}::bigint, 0)
      ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, due_at = excluded.due_at
      WHERE chores.due_at <= ${NOW}
        OR (chores.holder IS NULL AND chores.due_at > ${NOW} + ${millis.every}::bigint)`;
    return taken > 0;
  }

  async renew(name: string, holder: string, leaseMillis: number): Promise<void> {
    await this.prisma.$executeRaw`
      UPDATE chores SET due_at = ${NOW} + ${leaseMillis}::bigint WHERE name = ${name} AND holder = ${holder}`;
  }

  async release(name: string, holder: string, restMillis: number): Promise<void> {
    await this.prisma.$executeRaw`
      UPDATE chores SET holder = NULL, due_at = ${NOW} + ${restMillis}::bigint
      WHERE name = ${name} AND holder = ${holder}`;
  }

  async position(name: string): Promise<number> {
    return Number((await this.prisma.chore.findUnique({ where: { name } }))?.position ?? 0);
  }

  /** A position never goes back. */
  async advance(name: string, position: number): Promise<void> {
    await this.prisma.$executeRaw`
      INSERT INTO chores (name, due_at, position) VALUES (${name}, 0, ${position}::bigint)
      ON CONFLICT (name) DO UPDATE SET position = greatest(chores.position, excluded.position)`;
  }
}
