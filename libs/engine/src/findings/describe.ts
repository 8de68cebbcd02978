import { createHash } from 'node:crypto';
import type { Finding, TableRef } from '@twinlake/contracts';
import { incarnationOf } from '../facts/incarnation.js';
import type { Lake } from '../lake.js';
import { shortestPath } from '../lineage/path.js';
import { mappingOf } from '../matches/match.js';
import { borrowersOf } from '../tables/loans.js';
import { readersOf } from '../tables/stranded.js';
import { compareKeys, type Table } from '../tables/table.js';
import { writersOf } from '../tables/writers.js';
import { actionFor } from './action.js';
import { MOST_TIES } from './candidate.js';
import type { Candidate, Tie } from './candidate.js';
import { decisionOn } from './decided.js';
import { evidenceFor } from './evidence.js';
import { savingOf } from './saving.js';
import { shownCheck } from './shown-check.js';

const SHOWN = 5;

/** The finding on a table, or null if it has no keeper. */
export function describe(candidate: Candidate, lake: Lake): Finding | null {
  const best = candidate.keeper;
  if (!best) return null;
  const { container: keeper, kinship } = best;
  const [proof] = candidate.proofs;
  const containers = [...candidate.proofs, ...candidate.suspects].map((tie) => tie.container);
  const others = [...new Set(containers)].slice(1, MOST_TIES);
  const readers = readersOf(candidate.table, lake.catalog.windowStart);
  const path = pathOf(candidate, best, lake);
  const check = shownCheck(candidate, keeper);
  const { readerWindowDays } = lake.settings;
  const mapping = proof?.mapping ?? mappingOf(candidate, keeper);
  const found = { candidate, keeper, kinship, path, proof, mapping, check, readerWindowDays };
  const evidence = evidenceFor({ ...found, readerCount: readers.count });
  const points = evidence.reduce((sum, sign) => sum + sign.points, 0);
  // Columns and lineage nominate a table. They cannot say more about its rows.
  const confidence = proof?.confidence ?? 'suspected';
  const borrowers = borrowersOf(candidate.table).length;
  const writers = writersOf(candidate.table, lake.catalog.windowStart);
  const [own, keeperProfile] = [summaryOf(candidate), summaryOf(keeper)];

  return {
    id: digest(candidate.profile.origin),
    table: plain(candidate.profile.ref),
    keeper: plain(keeper.profile.ref),
    binding: digest(`${own.incarnation} ${keeperProfile.incarnation}`),
    confidence,
    relation: proof?.relation ?? 'unknown',
    action: actionFor(confidence, kinship, readers.count + borrowers),
    reasons: evidence.map((sign) => sign.reason),
    score: Math.max(0, Math.min(100, Math.round(points))),
    saving: savingOf(candidate, lake),
    check,
    mapping,
    review: null,
    ...own,
    keeperProfile,
    lineage: {
      keeperIs: kinship,
      steps: path && path.length - 1,
      path: (path ?? (kinship === 'unrelated' ? [] : ends(candidate, best))).flatMap(
        ({ profile }) => (profile ? plain(profile.ref) : []),
      ),
    },
    readers: { count: readers.count, jobs: readers.listed.map(plain) },
    writers: { count: writers.length, jobs: writers.slice(0, SHOWN).map(plain) },
    borrowers,
    tags: { ...candidate.profile.tags },
    decision: decisionOn(candidate, keeper, lake),
    removal: candidate.profile.history.removal,
    otherContainers: {
      count: others.length,
      tables: others.slice(0, SHOWN).map(({ profile }) => plain(profile.ref)),
    },
  };
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 24);
}

export function plain({ namespace, name }: TableRef): TableRef {
  return { namespace, name };
}

function summaryOf({ profile, set }: Candidate): Finding['keeperProfile'] {
  const { owners, domain, layer, rows, bytes, birth } = profile;
  return {
    incarnation: incarnationOf(birth),
    owners: [...owners],
    domain,
    layer,
    columns: set.size,
    rows,
    bytes,
  };
}

function ends({ table }: Candidate, { container, kinship }: Tie): [Table, Table] {
  return kinship === 'downstream' ? [table, container.table] : [container.table, table];
}

function pathOf(candidate: Candidate, tie: Tie, { lineage }: Lake): Table[] | null {
  if (tie.kinship === 'unrelated') return null;
  const [from, to] = ends(candidate, tie);
  if (tie.kinship !== 'sibling') return shortestPath(from, to, lineage);
  return [from, ...lineage.sharedParents(from, to).sort(compareKeys).slice(0, 1), to];
}
