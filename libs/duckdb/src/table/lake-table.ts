import { randomUUID } from 'node:crypto';
import { mkdir, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { OpenTable } from '@twinlake/checks';
import { isS3, LakeError, openTable } from '@twinlake/lake';
import type { Inspected, Storage, Work } from '@twinlake/lake';
import pLimit from 'p-limit';
import type { Session } from '../session.js';
import { isGlob, literal } from '../sql/text.js';
import { eachFile } from './each-file.js';
import { readLayouts, type Layout, type Part } from './layouts.js';
import { Revisions } from './revisions.js';
import { storedFields } from './stored-fields.js';

/** The work to which a snapshot's lazy reads are counted, and which stops them. */
class CurrentWork implements Work {
  constructor(public work: Work) {}

  get bytes(): number {
    return this.work.bytes;
  }

  set bytes(bytes: number) {
    this.work.bytes = bytes;
  }

  get signal(): AbortSignal {
    return this.work.signal;
  }
}

/** A snapshot, and what checks have learnt of its files. Each thing is fetched once, when needed. */
export class LakeTable implements OpenTable {
  readonly borrows: readonly string[];
  /** Null until the footers are read. */
  layouts: readonly Layout[] | null = null;
  private files: Set<string> | null = null;
  /** Checks that share the table take turns, so that none fails because another was stopped. */
  private readonly inTurn = pLimit(1);

  private constructor(
    readonly state: Inspected,
    private readonly storage: Storage,
    private readonly spool: string,
    private readonly revisions: Revisions,
    private readonly current: CurrentWork,
  ) {
    this.borrows = state.borrows;
  }

  static async open(
    location: string,
    storage: Storage,
    spool: string,
    work: Work,
  ): Promise<LakeTable> {
    const revisions = new Revisions(storage);
    const current = new CurrentWork(work);
    const snapshot = await openTable(location, revisions.noting(), current);
    return new LakeTable(snapshot, storage, spool, revisions, current);
  }

  async identities(work: Work): Promise<Set<string>> {
    this.files ??= new Set(
      await eachFile(this.state.files, async ({ location }) => {
        if (work.signal.aborted) throw new LakeError('unreachable', 'The check was stopped');
        return this.storage.identity(location);
      }),
    );
    return this.files;
  }

  readFooters(work: Work): Promise<readonly Layout[]> {
    return this.inTurn(
      async () => (this.layouts ??= await readLayouts(this.state, this.storage, work)),
    );
  }

  /** Gives every part its path and deleted positions, and every layout its stored types. */
  async prepare(session: Session, work: Work): Promise<readonly Layout[]> {
    const layouts = await this.readFooters(work);
    await this.inTurn(async () => {
      this.current.work = work;
      for (const layout of layouts) {
        await eachFile(layout.parts, async (part) => {
          part.path ??= await this.pathOf(part, work);
          part.deleted ??= await part.file.deleted?.();
        });
        const first = `read_parquet(${literal(layout.parts[0]?.path ?? '')}, hive_partitioning = false)`;
        layout.stored ??= storedFields(layout.columns, await session.typesOf(first));
      }
    });
    return layouts;
  }

  confirmUnchanged(work: Work): Promise<void> {
    return this.revisions.confirm(this.state, work);
  }

  release(): Promise<void> {
    return this.inTurn(async () => {
      for (const { parts } of this.layouts ?? []) for (const part of parts) delete part.path;
      await rm(this.spool, { recursive: true, force: true });
    });
  }

  private async pathOf(part: Part, work: Work): Promise<string> {
    const path = await this.storage.localPath(part.file.location, this.spool, work);
    part.isPaidFor = isS3(part.file.location);
    if (!isGlob(path)) return path;
    // DuckDB would expand the name. Escapes do not do: they need the folders above it to be listed.
    const link = join(this.spool, randomUUID());
    await mkdir(this.spool, { recursive: true });
    await symlink(path, link);
    return link;
  }
}
