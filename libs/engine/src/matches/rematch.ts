import type { Candidate } from '../findings/candidate.js';
import type { Impact } from '../findings/impact.js';
import type { Lake } from '../lake.js';
import type { Steps } from '../steps.js';
import type { Table } from '../tables/table.js';
import { Ancestors } from './ancestors.js';
import type { Novelty } from './ancestors.js';
import type { Match } from './match.js';
import { Siblings } from './siblings.js';

/**
 * Renews the matches that a change affects. A table's depend on a bounded part of the lake: its
 * parents, its siblings, and the further datasets that its columns were followed to.
 */
export function* rematch(lake: Lake, impact: Impact): Steps {
  const siblings = new Siblings(lake);
  for (const candidate of impact.retired) {
    for (const { container } of candidate.suspicions) impact.reworded.add(container.table);
    file(candidate, [], []);
  }
  const due = impact.isFirst ? [...impact.revised] : yield* affectedBy(impact, siblings, lake);
  for (const candidate of due) {
    if (candidate.table.candidate !== candidate) continue;
    const hadMatches = candidate.matches.size > 0;
    const found = candidate.isWhole ? new Ancestors(candidate, lake) : null;
    const former = candidate.novelty;
    candidate.novelty = found?.novelty ?? null;
    const beside = found ? yield* siblings.matchesOf(candidate) : [];
    const borrowed = borrowedNovelty(candidate, beside);
    candidate.novelty = borrowed ?? candidate.novelty;
    if (!sameNovelty(former, candidate.novelty)) impact.revised.add(candidate);
    // A container that is both is better known as an ancestor, unless only the other way is likely.
    const matches = found && !borrowed ? [...beside, ...found.matches] : beside;
    matches.sort((a, b) => Number(a.confidence === 'likely') - Number(b.confidence === 'likely'));
    file(candidate, matches, found?.consulted ?? []);
    if (hadMatches || matches.length > 0) impact.rematched.add(candidate);
    yield;
  }
}

/** A table without code that has just the columns and sources of an aggregate is taken for one too. */
function borrowedNovelty({ table }: Candidate, beside: readonly Match[]): Novelty | null {
  if (table.recipe && table.recipe.rows !== 'unknown') return null;
  const like = beside.find(({ container }) => container.table.recipe?.rows === 'aggregated');
  return like ? { maker: like.container.table, what: 'alike', isOwn: true } : null;
}

function* affectedBy(impact: Impact, siblings: Siblings, lake: Lake): Steps<Set<Candidate>> {
  const due = new Set(impact.parted);
  const addAround = (candidate: Candidate): void => {
    for (const other of [candidate, ...siblings.around(candidate), ...(candidate.matchers ?? [])]) {
      due.add(other);
    }
  };
  for (const table of impact.reshaped) {
    yield;
    if (table.candidate) addAround(table.candidate);
    table.followers?.forEach((follower) => due.add(follower));
    for (const { candidate, recipe } of lake.lineage.neighbours(table, 'down')) {
      if (candidate) due.add(candidate);
      // What such code does depends on the order of its source's columns.
      if (!candidate || !recipe?.sql?.isPositional) continue;
      addAround(candidate);
      impact.revised.add(candidate);
    }
  }
  for (const { matchers } of impact.retired) matchers?.forEach((matcher) => due.add(matcher));
  // An edge anywhere above either of two tables may change their kinship, or the path between them.
  for (const table of impact.belowEdges(lake)) {
    const { candidate, records, checkers } = table;
    if (!candidate) continue;
    if (candidate.matches.size > 0) due.add(candidate);
    candidate.matchers?.forEach((matcher) => due.add(matcher));
    if (records ?? checkers) impact.rematched.add(candidate);
  }
  return due;
}

/** Of two matches with one container, the later stays. */
function file(candidate: Candidate, matches: readonly Match[], consulted: Iterable<Table>): void {
  for (const container of candidate.matches.keys()) container.matchers?.delete(candidate);
  for (const table of candidate.consulted) table.followers?.delete(candidate);
  candidate.setMatches(matches, [...consulted]);
  for (const { container } of matches) (container.matchers ??= new Set()).add(candidate);
  for (const table of candidate.consulted) (table.followers ??= new Set()).add(candidate);
}

/** As far as the rules can tell. */
function sameNovelty(a: Novelty | null, b: Novelty | null): boolean {
  return a?.isOwn === b?.isOwn;
}
