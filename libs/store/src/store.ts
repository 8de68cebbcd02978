import { AuditRepository } from './audit-repository.js';
import { CheckRepository } from './check-repository.js';
import { ChoreRepository } from './chore-repository.js';
import { EmbeddedDatabase, type Database } from './database.js';
import { DetectorRepository } from './detector-repository.js';
import type { Driver } from './driver.js';
import { EventRepository } from './event-repository.js';
import { FactRepository } from './fact-repository.js';
import { FindingRepository } from './finding-repository.js';
import { PrismaClient } from './generated/client.js';
import { InquiryRepository } from './inquiry-repository.js';
import { migrate, readMigrations } from './migrations.js';
import { NoticeRepository } from './notice-repository.js';
import { RemoteDatabase, type RemoteDriver, type Report } from './remote-database.js';
import { RemovalRepository } from './removal-repository.js';
import { SessionRepository } from './session-repository.js';
import { WebhookRepository } from './webhook-repository.js';

export interface Store {
  database: Database;
  audit: AuditRepository;
  removals: RemovalRepository;
  checks: CheckRepository;
  chores: ChoreRepository;
  detector: DetectorRepository;
  facts: FactRepository;
  findings: FindingRepository;
  events: EventRepository;
  webhooks: WebhookRepository;
  notices: NoticeRepository;
  sessions: SessionRepository;
  inquiries: InquiryRepository;
  close(): Promise<void>;
}

export interface RemoteStore extends Store {
  /** Migrates the database once it answers, and watches it until the signal aborts. */
  watch(signal: AbortSignal): Promise<void>;
}

/** Brings the database up to date. The store owns the driver from here on, even if this fails. */
export async function openStore(driver: Driver, migrationsFolder: string): Promise<Store> {
  try {
    await migrate(driver, await readMigrations(migrationsFolder));
  } catch (error) {
    await driver.close();
    throw error;
  }
  return storeOn(driver, new EmbeddedDatabase());
}

/** A store on a server that need not be up yet. It is of use once `database` is ready. */
export function remoteStore(
  driver: RemoteDriver,
  migrationsFolder: string,
  report: Report,
): RemoteStore {
  const database = new RemoteDatabase(driver, report);
  return {
    ...storeOn(driver, database),
    watch: async (signal) => database.watch(await readMigrations(migrationsFolder), signal),
  };
}

function storeOn(driver: Driver, database: Database): Store {
  const prisma = new PrismaClient({ adapter: driver.adapter, errorFormat: 'minimal' });
  return {
    database,
    audit: new AuditRepository(prisma),
    removals: new RemovalRepository(prisma),
    checks: new CheckRepository(prisma),
    chores: new ChoreRepository(prisma),
    detector: new DetectorRepository(prisma),
    facts: new FactRepository(prisma),
    findings: new FindingRepository(prisma),
    events: new EventRepository(prisma),
    webhooks: new WebhookRepository(prisma),
    notices: new NoticeRepository(prisma),
    sessions: new SessionRepository(prisma),
    inquiries: new InquiryRepository(prisma),
    async close() {
      await prisma.$disconnect();
      await driver.close();
    },
  };
}
