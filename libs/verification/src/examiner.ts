import { isDeepStrictEqual } from 'node:util';
import { climb, type Climb, type RowEngine } from '@twinlake/checks';
import type {
  Check,
  CheckRequest,
  Fact,
  Mapping,
  Subject,
  VerifySettings,
} from '@twinlake/contracts';
import { LakeError, newWork, type Work } from '@twinlake/lake';
import { conclude, precedentOf } from './conclusion.js';
import { causeOf, sightingFact, whyUnreachable, type Opened, type Sighting } from './sighting.js';

export interface Answer {
  facts: Fact[];
  sightings: Sighting[];
  /** Null for a look, or if a table could not be opened, or if the last result still holds. */
  check: Check | null;
  bytes: number;
  millis: number;
}

/** The ladder knows the end of its time by this name, and lets a sample that agreed stand. */
class OutOfTime extends LakeError {
  override name = 'TimeoutError';
}

/** One request's cost so far, and the tables that it holds open. */
interface Visit {
  work: Work;
  opened: Opened[];
}

/** Answers the engine's requests from the lake. Whatever is wrong with a table is part of the answer. */
export class Examiner {
  private lastTime = 0;

  /** A table's snapshot ids come from the first engine that reaches it. */
  constructor(
    private readonly engines: readonly RowEngine[],
    private readonly settings: VerifySettings,
  ) {}

  /** Rejects only if `stop` aborts. */
  async answer(request: CheckRequest, stop?: AbortSignal): Promise<Answer> {
    const started = performance.now();
    const limit = new AbortController();
    const timer = setTimeout(() => {
      limit.abort(new OutOfTime('too-large', 'it took longer than verify.budget.timePerCheck'));
    }, this.settings.budget.millisPerCheck);
    const onStop = (): void => {
      limit.abort();
    };
    stop?.addEventListener('abort', onStop);
    const visit: Visit = { work: newWork(limit.signal), opened: [] };
    try {
      const found = await this.examine(request, visit);
      stop?.throwIfAborted();
      const read = found.check?.rungs.reduce((sum, { bytes }) => sum + bytes, 0) ?? 0;
      return { ...found, bytes: visit.work.bytes + read, millis: performance.now() - started };
    } finally {
      clearTimeout(timer);
      stop?.removeEventListener('abort', onStop);
      await Promise.allSettled(visit.opened.map(({ engine, table }) => engine.release(table)));
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.engines.map((engine) => engine.close()));
  }

  private async examine(
    request: CheckRequest,
    visit: Visit,
  ): Promise<Omit<Answer, 'bytes' | 'millis'>> {
    // Of two looks at one table, the one that began later has the last word.
    const seq = this.now();
    const subjects = request.container ? [request.table, request.container] : [request.table];
    const sightings = await Promise.all(subjects.map((subject) => this.look(subject, visit)));
    const facts: Fact[] = sightings.map((sighting) => sightingFact(sighting, seq, this.settings));
    const [table, container] = sightings.filter((sighting) => 'table' in sighting);
    const previous = request.isAsked ? null : precedentOf(request);
    if (!table || !container || stillHolds(previous, table, container)) {
      return { facts, sightings, check: null };
    }

    const compared = await this.compare(table, container, request.mapping, visit);
    const states = { table: table.table.state, container: container.table.state };
    const finished = { ...compared, ...states, names: namesOf(table, container), now: this.now() };
    const check = conclude(finished, request, this.settings);
    const { ref, asOf } = container.subject;
    const stamp = { at: table.subject.asOf, seq };
    facts.push({
      kind: 'check',
      ...stamp,
      table: table.subject.ref,
      container: { table: ref, at: asOf },
      check,
    });
    return { facts, sightings, check };
  }

  private async look(subject: Subject, visit: Visit): Promise<Sighting> {
    const engine = this.engines.find((one) => one.reaches(subject.names));
    if (!engine) return { subject, problem: whyUnreachable(subject) };
    try {
      return await open(subject, engine, visit);
    } catch (fault) {
      return { subject, problem: causeOf(fault) };
    }
  }

  private async compare(
    table: Opened,
    container: Opened,
    mapping: Mapping | undefined,
    visit: Visit,
  ): Promise<{ climb: Climb; engine: string | null }> {
    const pair = [table, container];
    const engine = this.engines.find((one) =>
      pair.every(({ subject }) => one.reaches(subject.names)),
    );
    if (!engine) {
      const reason =
        'No one engine reaches both tables: one is known to Trino alone, and the other not at all';
      return { climb: unknown(reason, false), engine: null };
    }
    const { sampleRows, budget } = this.settings;
    const options = { sampleRows, bytes: budget.bytesPerCheck, signal: visit.work.signal, mapping };
    try {
      const [contained, other] = [
        await within(engine, table, visit),
        await within(engine, container, visit),
      ];
      const result = await climb(engine, contained.table, other.table, options);
      for (const home of pair) if (home.engine !== engine) await confirm(home, visit);
      return { climb: result, engine: engine.name };
    } catch (fault) {
      return { climb: unknown(causeOf(fault), true), engine: engine.name };
    }
  }

  /** Milliseconds since 1970, and never the same twice. */
  private now(): number {
    return (this.lastTime = Math.max(Date.now(), this.lastTime + 1));
  }
}

async function open(subject: Subject, engine: RowEngine, visit: Visit): Promise<Opened> {
  const opened = { subject, engine, table: await engine.open(subject.names, visit.work) };
  visit.opened.push(opened);
  return opened;
}

/** A table that Trino knows is read from its folder only beside one that Trino does not know. */
async function within(engine: RowEngine, home: Opened, visit: Visit): Promise<Opened> {
  if (home.engine === engine) return home;
  const other = await open(home.subject, engine, visit);
  const [catalog, folder] = [home.table.state, other.table.state];
  if (catalog.version !== folder.version || (catalog.bytes ?? folder.bytes) !== folder.bytes) {
    const name = home.subject.ref.name;
    throw new LakeError('changed', `Trino and the folder of ${name} show different snapshots`);
  }
  return other;
}

async function confirm({ subject, engine, table }: Opened, visit: Visit): Promise<void> {
  const again = await open(subject, engine, visit);
  if (again.table.state.id === table.state.id) return;
  throw new LakeError('changed', `${subject.ref.name} was written during the check`);
}

function namesOf(table: Opened, container: Opened): Check['names'] {
  return { table: [...table.subject.names], keeper: [...container.subject.names] };
}

/** A removal acts on the names that were checked, so other names need another check. */
function stillHolds(previous: Check | null, table: Opened, container: Opened): boolean {
  return (
    previous?.retry === null &&
    isDeepStrictEqual(previous.names, namesOf(table, container)) &&
    previous.snapshots.table.id === table.table.state.id &&
    previous.snapshots.keeper.id === container.table.state.id
  );
}

function unknown(reason: string, isPassing: boolean): Climb {
  return { outcome: 'unknown', relation: 'unknown', reason, rungs: [], sql: null, isPassing };
}
