import type { CheckFact, Claim, DecisionFact, Fact, RunFact, TableFact } from './fact.js';

/** Rises when a reader of the last format would misread the facts that a server shares. */
export const SHARED_FACTS_FORMAT = 1;

export const SHARED_KINDS = ['table', 'run', 'check', 'decision'] as const;

export type SharedFact = TableFact | RunFact | CheckFact | DecisionFact;

/** A fact as any viewer may have it: without code, descriptions, or what a model made of them. */
export function toShared(fact: Fact): SharedFact | null {
  switch (fact.kind) {
    case 'table':
      return withSharedClaims(fact);
    case 'run':
      return {
        ...fact,
        inputs: fact.inputs.map(withSharedClaims),
        outputs: fact.outputs.map(withSharedClaims),
      };
    case 'check':
    case 'decision':
      return fact;
    case 'review':
    case 'census':
    case 'clock':
      return null;
  }
}

function withSharedClaims<Said extends { claims: readonly Claim[] }>(said: Said): Said {
  const claims = said.claims
    .filter(({ kind }) => kind !== 'notes' && kind !== 'code')
    // A mark is the digest of a row's value, which could be guessed from it.
    .map((claim) => (claim.kind === 'snapshot' ? { ...claim, marks: [] } : claim));
  return { ...said, claims };
}
