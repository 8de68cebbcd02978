import { messages, PGlite } from '@electric-sql/pglite';
import { StoreError } from './store-error.js';

/** After these, a PostgreSQL server would end the session or restart. */
const FINAL = ['FATAL', 'PANIC'];

/**
 * PGlite is one session and cannot restart. If it is used after it has crashed, as it does when it
 * cannot write its log or a checkpoint, it loops for ever and takes the process's only thread with it.
 */
export class GuardedPglite extends PGlite {
  private readonly crash = new AbortController();

  static async open(location: string): Promise<GuardedPglite> {
    const database = new GuardedPglite(location);
    try {
      await database.waitReady;
      return database;
    } catch (cause) {
      database.abandon();
      // PGlite does not pass on PostgreSQL's reason.
      const causes = 'Its disk may be full, or its files unwritable or damaged';
      throw new StoreError(`${location} could not be opened. ${causes}`, { cause });
    }
  }

  /** Aborts with the fault that ended the database. Opening it again recovers what was committed. */
  get crashed(): AbortSignal {
    return this.crash.signal;
  }

  /** Every statement passes through here. */
  override async execProtocolStream(
    ...request: Parameters<PGlite['execProtocolStream']>
  ): ReturnType<PGlite['execProtocolStream']> {
    this.crashed.throwIfAborted();
    try {
      return await super.execProtocolStream(...request);
    } catch (fault) {
      const isFinal =
        fault instanceof messages.DatabaseError && FINAL.includes(fault.severity ?? '');
      if (isFinal) this.crash.abort(fault);
      throw fault;
    }
  }

  /** Closing writes a checkpoint, which must not come from a crashed database's memory. */
  override async close(): Promise<void> {
    if (this.crashed.aborted) this.abandon();
    else await super.close();
  }

  /** Frees its files, and its timers, which would keep the process from ending. */
  private abandon(): void {
    try {
      this.mod?._emscripten_force_exit(0);
    } catch {
      // Emscripten ends a program by throwing.
    }
  }
}
