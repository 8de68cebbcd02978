import type { Removal } from './audit.js';
import type { Finding } from './finding.js';
import type { RemovalSettings } from './removal-settings.js';
import { isActive } from './removal-states.js';
import { compareRefs, type TableRef } from './table.js';

/** A reason not to remove a table. */
export interface RemovalObstacle {
  guard:
    | 'unproved'
    | 'feeds-keeper'
    | 'readers'
    | 'writers'
    | 'lends-files'
    | 'protected'
    | 'is-keeper'
    | 'keeper-leaving';
  text: string;
}

export interface RemovalCase {
  finding: Finding;
  writerStopped: boolean;
  /** Every other active removal. */
  others: readonly Removal[];
  settings: Pick<RemovalSettings, 'protectedTags'>;
}

/**
 * All that forbids a removal, as far as events tell. No open finding can rely on a verified table as
 * its keeper, since the engine elects no such keeper. A removal that began earlier can.
 */
export function removalObstacles({
  finding,
  writerStopped,
  others,
  settings,
}: RemovalCase): RemovalObstacle[] {
  const { confidence, check, lineage, readers, writers, borrowers, tags } = finding;
  const tag = settings.protectedTags.find((key) => Object.hasOwn(tags, key));
  const active = others.filter(isActive).map((removal) => removal.finding);
  const relying = active.find((other) => isSame(keeperOf(other), tableOf(finding)));
  const guards: Record<RemovalObstacle['guard'], string | false> = {
    unproved:
      !(confidence === 'verified' && check?.fresh) &&
      `The finding is ${confidence}, and only a fresh proof allows removal`,
    'feeds-keeper':
      ['downstream', 'cycle'].includes(lineage.keeperIs) && 'The keeper is built from this table',
    readers: readers.count > 0 && `Jobs still read it: ${listJobs(readers)}`,
    writers:
      writers.count > 0 &&
      !writerStopped &&
      `Jobs may still write it: ${listJobs(writers)}. Stop them, and say so`,
    'lends-files': borrowers > 0 && 'Another table uses its files',
    protected: tag !== undefined && `It has the tag ${tag}`,
    'is-keeper':
      relying !== undefined && `The removal of ${relying.table.name} relies on it as the keeper`,
    'keeper-leaving':
      active.some((other) => isSame(tableOf(other), keeperOf(finding))) &&
      'Its keeper is being removed',
  };
  return Object.entries(guards).flatMap(([guard, text]) =>
    text === false ? [] : { guard: guard as RemovalObstacle['guard'], text },
  );
}

interface Identity {
  incarnation: string;
  names: readonly TableRef[];
}

function tableOf({ incarnation, table, check }: Finding): Identity {
  return { incarnation, names: [table, ...(check?.names?.table ?? [])] };
}

function keeperOf({ keeperProfile, keeper, check }: Finding): Identity {
  return {
    incarnation: keeperProfile.incarnation,
    names: [keeper, ...(check?.names?.keeper ?? [])],
  };
}

/** A rename changes the names, and a late event the incarnation, so either one is enough. */
function isSame(a: Identity, b: Identity): boolean {
  return (
    a.incarnation === b.incarnation ||
    a.names.some((one) => b.names.some((other) => compareRefs(one, other) === 0))
  );
}

export function listJobs({ count, jobs }: Finding['readers']): string {
  return (
    jobs.map(({ name }) => name).join(', ') +
    (count > jobs.length ? ` and ${count - jobs.length} more` : '')
  );
}
