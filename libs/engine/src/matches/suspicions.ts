import { compareMerits, compareTies } from '../findings/candidate.js';
import type { Candidate } from '../findings/candidate.js';
import type { Impact } from '../findings/impact.js';
import type { Lake } from '../lake.js';
import { dlp } from '../stages/dlp.js';
import { isHidden } from '../stages/rules.js';
import type { Steps } from '../steps.js';
import { isRefuted } from './match.js';
import type { Match } from './match.js';

/**
 * Gives tables their suspected matches, once the election has settled who stands. Renamed twins are
 * in different column sets, so they have no place in its order. Instead a table with such a match
 * keeps no other that is merely suspected: one step is looked ahead, and no chain can form.
 */
export function* weighSuspicions(lake: Lake, impact: Impact, examined: Iterable<Candidate>): Steps {
  const due = new Set<Candidate>();
  for (const group of [examined, impact.reweighed, impact.resighted]) {
    for (const candidate of group) {
      yield;
      if (candidate.matches.size > 0 || candidate.suspicions.length > 0) due.add(candidate);
      candidate.matchers?.forEach((matcher) => due.add(matcher));
    }
  }
  for (const candidate of due) {
    yield;
    const former = candidate.suspicions;
    candidate.suspicions = [...candidate.matches.values()]
      .filter((match) => match.confidence === 'suspected' && holds(candidate, match, lake))
      .sort(compareTies);
    impact.reworded.add(candidate.table);
    for (const { container } of [...former, ...candidate.suspicions]) {
      if (container.ties.length > 0) impact.reworded.add(container.table);
    }
    if (former.length > 0 === candidate.suspicions.length > 0) continue;
    for (const { table } of candidate.reliers) impact.reworded.add(table);
  }
}

function holds(contained: Candidate, match: Match, { settings, lineage }: Lake): boolean {
  const { container, kinship } = match;
  return (
    mayKeep(container) &&
    (!container.matches.has(contained) || givesWay(contained, match)) &&
    !isRefuted(contained, container) &&
    dlp(contained.profile, container.profile, settings).pass &&
    !isHidden({ contained, container, kinship, match }, settings, lineage)
  );
}

/** That a table seems to be in one that is built from it is a weaker suspicion, and gives way. */
function mayKeep({ proofs, openTies, profile }: Candidate): boolean {
  return (
    proofs.length === 0 &&
    !profile.history.isLeaving &&
    openTies.every(({ kinship }) => kinship === 'downstream')
  );
}

/** Of two that match each other, the upstream one is kept, and otherwise the one with more merit. */
function givesWay(table: Candidate, { container, kinship }: Match): boolean {
  if (kinship === 'upstream' || kinship === 'downstream') return kinship === 'upstream';
  return compareMerits(container, table) < 0;
}
