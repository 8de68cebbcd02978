import {
  keyOf,
  type EngineSettings,
  type Fact,
  type RunFact,
  type TableRef,
} from '@twinlake/contracts';
import { Engine } from '@twinlake/engine';

/** One output of a job, with the fact that says how it is built. */
export interface Build {
  table: TableRef;
  fact: RunFact;
}

/** The lake that a proposal is checked against. It exists only in memory. */
export class Base {
  readonly engine: Engine;
  /** The time of its latest fact. */
  end = 0;
  private readonly latest = new Map<string, Build>();

  constructor(settings: EngineSettings) {
    this.engine = new Engine(settings);
  }

  add(fact: Fact): void {
    this.engine.add(fact);
    if ('at' in fact) this.end = Math.max(this.end, fact.at);
    if ('container' in fact) this.end = Math.max(this.end, fact.container.at);
    if (fact.kind !== 'run' || fact.state === 'failed') return;
    for (const build of buildsOf(fact)) {
      const known = this.buildLike(build)?.fact;
      // The events of one run do not all repeat its SQL.
      const isSameRun = fact.run !== null && fact.run === known?.run;
      const isBetter = isSameRun ? fact.sql !== undefined : fact.at >= (known?.at ?? -Infinity);
      if (isBetter) this.latest.set(buildKey(build), build);
    }
  }

  builds(): Iterable<Build> {
    return this.latest.values();
  }

  /** The latest build of the same table by the same job. */
  buildLike(build: Build): Build | undefined {
    return this.latest.get(buildKey(build));
  }
}

export function buildsOf(fact: RunFact): Build[] {
  return fact.outputs.map(({ table }) => ({ table, fact }));
}

/** `same` and `unsaid` builds read what they read before. Only for the first does SQL show no change. */
export function compareBuilds(build: Build, old: Build | undefined): 'same' | 'unsaid' | 'changed' {
  if (!old || inputsOf(build) !== inputsOf(old)) return 'changed';
  const { sql } = build.fact;
  if (!sql) return 'unsaid';
  if (JSON.stringify(sql) !== JSON.stringify(old.fact.sql)) return 'changed';
  return sql.length > 0 && sql.every(({ rows }) => rows !== 'unknown') ? 'same' : 'unsaid';
}

function buildKey({ table, fact }: Build): string {
  return `${keyOf(fact.job)}\0${keyOf(table).toLowerCase()}`;
}

function inputsOf({ fact }: Build): string {
  return JSON.stringify(fact.inputs.map(({ table }) => keyOf(table).toLowerCase()).sort());
}
