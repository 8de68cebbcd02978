import { compareTies } from '../findings/candidate.js';
import type { Candidate, Proof } from '../findings/candidate.js';
import type { Impact } from '../findings/impact.js';
import type { Lake } from '../lake.js';
import type { Steps } from '../steps.js';
import { fileRecords } from './records.js';
import { evidenceOf, firmness, givesWay, mayBeEqual } from './standing.js';

/**
 * Renews the proofs that a change affects, and returns the tables whose standing may have changed.
 *
 * A proof is never inherited, and a keeper must itself be held by nothing as surely. So each of the
 * three steps looks one check away at most, and no chain of findings can end in a removed table.
 */
export function* weighProofs(lake: Lake, impact: Impact): Steps<Candidate[]> {
  const affected = new Set<Candidate>();
  const addCheckers = ({ table, matchers }: Candidate): void => {
    matchers?.forEach((matcher) => affected.add(matcher));
    for (const { candidate } of table.checkers ?? []) if (candidate) affected.add(candidate);
  };
  for (const table of impact.rechecked) {
    yield;
    fileRecords(table);
    if (table.candidate) affected.add(table.candidate);
  }
  for (const changed of [impact.revised, impact.retired, impact.resighted, impact.rematched]) {
    for (const candidate of changed) {
      yield;
      const { table } = candidate;
      const hasEvidence =
        table.records ?? (candidate.matches.size > 0 || impact.rematched.has(candidate));
      if (hasEvidence && table.candidate === candidate) affected.add(candidate);
      addCheckers(candidate);
    }
  }

  // A set's iterator also visits what is added meanwhile.
  const evidence = new Map<Candidate, Proof[]>();
  for (const candidate of affected) {
    yield;
    const found = evidenceOf(candidate, lake);
    evidence.set(candidate, found);
    const wasDerived = candidate.isDerived;
    candidate.isDerived = found.some(
      (proof) => proof.kinship === 'upstream' && mayBeEqual(candidate, proof),
    );
    if (candidate.isDerived !== wasDerived) addCheckers(candidate);
  }
  for (const [candidate, found] of evidence) {
    yield;
    const before = firmness(candidate.heldBy);
    candidate.heldBy = found.filter(
      (proof) =>
        !mayBeEqual(candidate, proof) || givesWay(candidate, proof.container, proof.kinship),
    );
    if (firmness(candidate.heldBy) === before) continue;
    impact.regraded.add(candidate);
    addCheckers(candidate);
  }
  const unsettled: Candidate[] = [];
  for (const candidate of affected) {
    yield;
    candidate.proofs = candidate.heldBy.filter(endsTheChain).sort(compareProofs);
    impact.reworded.add(candidate.table);
    impact.reweighed.add(candidate);
    // Its ties are as they were, so it need be examined only if it now should stand, or should not.
    if (candidate.set.standing.has(candidate) === candidate.isHeld) unsettled.push(candidate);
  }
  return unsettled;
}

function endsTheChain(proof: Proof): boolean {
  return firmness(proof.container.heldBy) < firmness([proof]);
}

function compareProofs(a: Proof, b: Proof): number {
  return firmness([b]) - firmness([a]) || Number(!a.check) - Number(!b.check) || compareTies(a, b);
}
