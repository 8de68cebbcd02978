import { compareRefs, compareText } from '@twinlake/contracts';
import type { Check, Claim, DecisionFact, JobRef, Review } from '@twinlake/contracts';
import type { Stamp, TableRef } from '@twinlake/contracts';
import type { Name } from './name.js';
import type { Receipt } from './receipt.js';
import type { Code } from './run-code.js';

/** The order of what happens at one instant, so that one event can read, rename and write. */
export const Phase = { inputLink: 0, input: 1, rename: 2, link: 3, write: 4, drop: 5 } as const;

export interface Moment {
  readonly at: number;
  readonly seq: number;
  readonly phase: number;
}

export type Statement =
  | Claim
  | { kind: 'read'; job: JobRef }
  /** Rows may have been written, so an earlier count of none no longer holds. */
  | { kind: 'filled' }
  /** A job may have changed the rows. `seconds` is this table's share of the run, if that is known. */
  | { kind: 'ran'; job: JobRef; seconds: number | null; replaced: boolean; edited: boolean }
  /** `container` is a mention of it, whose moment says which incarnation was read. */
  | { kind: 'check'; container: Entry; check: Check }
  | { kind: 'review'; container: Entry; review: Review }
  | (Omit<DecisionFact, 'table' | 'keeper'> & { keeper: Entry })
  /** `sources` are the reads that fed the write: their moments say which incarnation was read. */
  | { kind: 'write'; job: JobRef; sources: readonly Entry[]; code: Code | null };

/** One statement about one name at one moment: the unit that the ledger keeps. */
export interface Entry<S extends Statement = Statement> extends Moment {
  readonly name: Name;
  /** The name as the source spelled it. */
  readonly table: TableRef;
  readonly statement: S;
  /** The facts that it came from. */
  readonly receipt: Receipt;
}

export function compareStamps(a: Stamp, b: Stamp): number {
  return a.at - b.at || (a.seq ?? 0) - (b.seq ?? 0);
}

export function compareMoments(a: Moment, b: Moment): number {
  return a.at - b.at || a.seq - b.seq || a.phase - b.phase;
}

/** Orders entries by moment and spelling, whatever they state. */
export function compareMentions(a: Entry, b: Entry): number {
  return compareMoments(a, b) || compareRefs(a.table, b.table);
}

/** A total order that ignores arrival: entries tie only if it does not matter which one wins. */
export function compareEntries(a: Entry, b: Entry): number {
  if (a === b) return 0;
  return compareMentions(a, b) || compareText(contentOf(a.statement), contentOf(b.statement));
}

function contentOf(statement: Statement): string {
  if (statement.kind === 'read' || statement.kind === 'seen') return '';
  if (statement.kind === 'decision') return String(statement.serial);
  if (statement.kind === 'check') return canonical([statement.container.at, statement.check]);
  if (statement.kind === 'review') return canonical([statement.container.at, statement.review]);
  if (statement.kind !== 'write') return canonical(statement);
  const { sources, code } = statement;
  const lineage = code?.lineage && { ...code.lineage, source: code.lineage.source?.table };
  return canonical([sources.map(({ table, at, seq }) => [table, at, seq]), { ...code, lineage }]);
}

/** JSON that does not depend on the order of an object's keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, member: unknown) =>
    typeof member === 'object' && member !== null && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => compareText(a, b)))
      : member,
  );
}

export function jobKey(job: JobRef): string {
  return `${job.name}\0${job.namespace}`;
}

/** Statements in one slot replace each other. */
export function slotOf(statement: Statement): string {
  switch (statement.kind) {
    case 'schema':
      // A slot for each width, so that a narrow read never hides a wider one.
      return statement.origin === 'read' ? `width ${statement.columns.length}` : statement.origin;
    case 'owners':
      if (statement.catalog) return `catalog owners ${statement.catalog}`;
      return statement.origin === 'table' ? 'owners' : `${statement.origin} owners`;
    case 'tags':
      return statement.catalog ? `catalog tags ${statement.catalog}` : 'tags';
    case 'version':
      return `version ${statement.catalog}`;
    case 'write':
    case 'ran':
      return `${statement.kind} ${jobKey(statement.job)}`;
    case 'check':
      // A try that found out nothing does not replace a result.
      return `${statement.check.outcome === 'unknown' ? 'tried' : 'check'} ${statement.container.name.key}`;
    case 'review':
      return `review ${statement.container.name.key}`;
    case 'code':
      return `code ${statement.origin}`;
    case 'decision':
      return `decision ${statement.serial}`;
    case 'alias':
      return `alias ${jobKey(statement.alias)}`;
    default:
      return statement.kind;
  }
}
