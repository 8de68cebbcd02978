import type { PrismaClient } from './generated/client.js';

export interface StoredSession {
  id: string;
  /** JSON, which the store never parses. */
  body: string;
  /** Milliseconds since 1970, UTC. */
  expiresAt: number;
}

export class SessionRepository {
  constructor(private readonly prisma: PrismaClient) {}

  /** Each new session clears away those that have ended. */
  async add(session: StoredSession): Promise<void> {
    await this.prisma.session.deleteMany({ where: { expiresAt: { lte: Date.now() } } });
    await this.prisma.session.create({ data: session });
  }

  async find(id: string): Promise<StoredSession | null> {
    const row = await this.prisma.session.findUnique({ where: { id } });
    return row && row.expiresAt > Date.now() ? { ...row, expiresAt: Number(row.expiresAt) } : null;
  }

  async remove(id: string): Promise<void> {
    await this.prisma.session.deleteMany({ where: { id } });
  }
}
