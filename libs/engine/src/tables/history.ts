import { isActive, isQuarantine, speaksOfExpiry } from '@twinlake/contracts';
import type { RemovalStatus, SnapshotClaim, TableRef } from '@twinlake/contracts';
import { compareEntries, compareMoments, Phase } from '../facts/entry.js';
import type { Entry, Moment, Statement } from '../facts/entry.js';
import type { RunEntry } from '../facts/last-runs.js';
import type { Span } from '../facts/name.js';
import { NONE } from '../lists.js';

export type CheckEntry = Entry<Extract<Statement, { kind: 'check' }>>;

type Decided = Extract<Statement, { kind: 'decision' }>;

/** When a table's rows changed, and what has been found out and decided about them. */
export interface History {
  /** The last look at its metadata, however old. */
  sighting: SnapshotClaim | null;
  /** Whether nothing is known to have changed since that look. */
  isSighted: boolean;
  /** The id of the snapshot that it is at now, if that is known. */
  snapshot: string | null;
  /** The earliest time at which a new look would come after all that is known. */
  asOf: number;
  /** Whether the last run to write it replaced all its rows. */
  isOverwritten: boolean;
  /** Whether some job's last run deleted or updated its rows in place. */
  isEdited: boolean;
  checks: readonly CheckEntry[];
  /** The last word on whether a decision is in force. */
  decided: Decided | null;
  removal: RemovalStatus | null;
  /** Whether its removal has begun or its name is a quarantine's, so that nothing may rely on it. */
  isLeaving: boolean;
}

export function historyOf(
  spans: readonly Span[],
  latest: ReadonlyMap<string, Entry>,
  birth: Moment,
  ref: TableRef,
): History {
  let change = birth;
  let run: RunEntry | undefined;
  let isEdited = false;
  let checks: CheckEntry[] | undefined;
  let decided: Decided | null = null;
  let removed: Decided | undefined;
  for (const entry of latest.values()) {
    const { statement } = entry;
    const { kind } = statement;
    if (kind === 'decision') {
      const { serial, decision, removal } = statement;
      if (decision !== undefined && serial > (decided?.serial ?? 0)) decided = statement;
      if (removal && serial > (removed?.serial ?? 0)) removed = statement;
    }
    if (kind === 'check') (checks ??= []).push(entry as CheckEntry);
    if (kind === 'ran' && (!run || compareEntries(entry, run) > 0)) run = entry as RunEntry;
    if (kind === 'ran' && statement.edited) isEdited = true;
    if (mayChangeRows(entry)) change = later(change, entry);
  }
  // After a rename or a move, a name that was looked at may have meant another table.
  for (const { from, to } of spans) change = later(later(change, from), to);

  const look = latest.get('snapshot');
  const sighting = look?.statement.kind === 'snapshot' ? look.statement : null;
  const isSighted = look !== undefined && compareMoments(look, change) >= 0;
  return {
    sighting,
    isSighted,
    snapshot: isSighted ? (sighting?.id ?? null) : null,
    asOf: isSighted && look.at > birth.at ? look.at : change.at + 1,
    isOverwritten: run?.statement.replaced ?? false,
    isEdited,
    checks: checks ?? NONE,
    decided,
    removal: removed?.removal ?? null,
    isLeaving: isActive(removed?.removal) || isQuarantine(ref),
  };
}

/** The first tag that speaks of rows being deleted with age. */
export function expiryOf({ tags }: { tags: Readonly<Record<string, string>> }): string | undefined {
  return Object.keys(tags).filter(speaksOfExpiry).sort()[0];
}

function mayChangeRows({ statement, phase }: Entry): boolean {
  if (statement.kind === 'schema') return statement.origin !== 'read' && phase === Phase.write;
  if (statement.kind === 'version') return true;
  return statement.kind === 'ran' || (statement.kind === 'size' && phase === Phase.write);
}

function later(a: Moment, b: Moment | null): Moment {
  return b && compareMoments(b, a) > 0 ? b : a;
}
