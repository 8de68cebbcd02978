import type { PrismaClient } from './generated/client.js';
import { NOW } from './now.js';

/** Carries questions from any API to the active detector, and its answers back. Both are JSON. */
export class InquiryRepository {
  constructor(private readonly prisma: PrismaClient) {}

  /** False, and nothing is asked, if no detector holds the lease. */
  async ask(id: string, question: string, millis: number): Promise<boolean> {
    const added = await this.prisma.$executeRaw`
      INSERT INTO inquiries (id, question, expires_at)
      SELECT ${id}, ${question}, ${NOW} + ${millis}::integer FROM detector_state
      WHERE lease_until > ${NOW}`;
    return added > 0;
  }

  /** The unanswered ones, oldest first. It clears away those whose asker has given up. */
  waiting(limit: number): Promise<{ id: string; question: string }[]> {
    return this.prisma.$queryRaw`
      WITH expired AS (DELETE FROM inquiries WHERE expires_at <= ${NOW})
      SELECT id, question FROM inquiries
      WHERE answer IS NULL AND expires_at > ${NOW}
      ORDER BY expires_at
      LIMIT ${limit}::integer`;
  }

  async answer(id: string, answer: string): Promise<void> {
    await this.prisma.$executeRaw`UPDATE inquiries SET answer = ${answer} WHERE id = ${id}`;
  }

  /** Null while there is no answer. An answer is given out once. */
  async take(id: string): Promise<string | null> {
    const [row] = await this.prisma.$queryRaw<{ answer: string }[]>`
      DELETE FROM inquiries WHERE id = ${id} AND answer IS NOT NULL RETURNING answer`;
    return row?.answer ?? null;
  }
}
