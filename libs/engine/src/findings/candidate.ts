import { compareRefs } from '@twinlake/contracts';
import type { Check, Confidence, Finding, Mapping } from '@twinlake/contracts';
import { compareStamps } from '../facts/entry.js';
import { NONE } from '../lists.js';
import type { Novelty } from '../matches/ancestors.js';
import { isRefuted } from '../matches/match.js';
import type { Match } from '../matches/match.js';
import type { ColumnSet } from '../schemas/column-set.js';
import type { Profile } from '../tables/profile.js';
import { compareKeys, type Table } from '../tables/table.js';

/** How lineage relates a container to the table that it contains. */
export type Kinship = Finding['lineage']['keeperIs'];

/** A container that could be a table's keeper. */
export interface Tie {
  container: Candidate;
  kinship: Kinship;
}

/** A container that the rows speak for, or without a check the code. */
export interface Proof extends Tie {
  check: Check | null;
  mapping: Mapping;
  relation: Finding['relation'];
  confidence: Exclude<Confidence, 'suspected'>;
}

export type Cycle = readonly Candidate[];

/** Readers beyond this many no longer order twins, so a hub's next reader reorders nothing. */
export const MOST_READERS = 100;

/** A table keeps its best ties only, so no shape of lake stores a pair for every two tables. */
export const MOST_TIES = 21;

const NO_MATCHES: ReadonlyMap<Candidate, Match> = new Map();

/** A live, stored table with a column set: one that can be in a pair. */
export class Candidate {
  /** The length of the longest chain of its twins that is strictly upstream of it. */
  generation = 0;
  /** The twins that it is on a cycle with, and itself. They all hold the same list. */
  cycle: Cycle | null = null;
  /** Its readers, as far as they count towards the order of twins. */
  demand = 0;
  /** The best standing containers upstream of it and of its cycle, which its twins downstream inherit. */
  above: readonly Candidate[] = NONE;
  /** Best first, refuted ones too. Without a proof, the first that is not refuted is its keeper. */
  ties: readonly Tie[] = NONE;
  /** The tables that have a tie to it. */
  dependents: Set<Candidate> | null = null;
  /** Whether it is proved to equal a twin that it is built from. */
  isDerived = false;
  /** The containers that its rows are in, and that could be kept in its place. */
  heldBy: readonly Proof[] = NONE;
  /** Those of them that are held by nothing as surely, best first. The first is its keeper. */
  proofs: readonly Proof[] = NONE;
  /** By container, whatever DLP and the rules say of them. */
  matches = NO_MATCHES;
  /** The tables that have a match with it. */
  matchers: Set<Candidate> | null = null;
  /** The datasets that list it among their `followers`. */
  consulted: readonly Table[] = NONE;
  novelty: Novelty | null = null;
  /** Its suspected matches that pass every stage, and whose containers can be kept. */
  suspicions: readonly Match[] = NONE;

  constructor(
    readonly table: Table,
    readonly set: ColumnSet,
    public profile: Profile,
  ) {}

  /** A schema seen only on inputs may be a projection, so it can contain but not be contained. */
  get isWhole(): boolean {
    return this.profile.schemaOrigin === 'declared';
  }

  /** The ties that no check has refuted. */
  get openTies(): readonly Tie[] {
    return this.table.records
      ? this.ties.filter(({ container }) => !isRefuted(this, container))
      : this.ties;
  }

  /** Whether a proof or a tie keeps it from standing. */
  get isHeld(): boolean {
    return this.proofs.length > 0 || this.openTies.length > 0;
  }

  /** Its possible keepers without a proof, best first. */
  get suspects(): readonly Tie[] {
    const { suspicions } = this;
    const openTies = this.ties.length > 0 && this.isClaimed ? NONE : this.openTies;
    const all = suspicions.length > 0 ? [...suspicions, ...openTies].sort(compareTies) : openTies;
    return all.filter(({ container }) => container.suspicions.length === 0);
  }

  get keeper(): Tie | Proof | undefined {
    return this.proofs[0] ?? this.suspects[0];
  }

  /** Whether another table's suspected match makes it a keeper. */
  private get isClaimed(): boolean {
    return [...(this.matchers ?? [])].some(({ suspicions }) =>
      suspicions.some(({ container }) => container === this),
    );
  }

  /** The tables whose finding may name it without a check. */
  get reliers(): Candidate[] {
    return [...(this.dependents ?? []), ...(this.matchers ?? [])];
  }

  setMatches(matches: readonly Match[], consulted: readonly Table[]): void {
    this.matches =
      matches.length > 0 ? new Map(matches.map((match) => [match.container, match])) : NO_MATCHES;
    this.consulted = consulted.length > 0 ? consulted : NONE;
  }
}

/** The better keeper first: upstream, then more read, then older, then by name. It is total. */
export function compareTwins(a: Candidate, b: Candidate): number {
  return a.generation - b.generation || compareMerits(a, b);
}

/** The order of twins of which neither is upstream of the other. */
export function compareMerits(a: Candidate, b: Candidate): number {
  return (
    b.demand - a.demand ||
    compareStamps(a.profile.birth, b.profile.birth) ||
    compareRefs(a.profile.ref, b.profile.ref) ||
    compareKeys(a.table, b.table)
  );
}

/** Only a table that outranks another can be its keeper, so no two tables keep each other. */
export function outranks(container: Candidate, contained: Candidate): boolean {
  return container.set !== contained.set || compareTwins(container, contained) < 0;
}

const KINSHIPS: readonly Kinship[] = ['upstream', 'sibling', 'unrelated', 'cycle', 'downstream'];

/** The best keeper is not built from the table, and has the fewest further columns. */
export function compareTies(a: Tie, b: Tie): number {
  return (
    KINSHIPS.indexOf(a.kinship) - KINSHIPS.indexOf(b.kinship) ||
    a.container.set.size - b.container.set.size ||
    Number(b.container.isWhole) - Number(a.container.isWhole) ||
    compareTwins(a.container, b.container)
  );
}
