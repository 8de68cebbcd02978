import type { Lake } from '../lake.js';
import type { Brood, ColumnSet } from '../schemas/column-set.js';
import { dlp } from '../stages/dlp.js';
import { keepsSiblings, kinshipFrom } from '../stages/ltp.js';
import { isHidden, isTemplate } from '../stages/rules.js';
import { SMALL_TASKS_A_STEP, type Steps } from '../steps.js';
import { compareTies, MOST_TIES, outranks } from './candidate.js';
import type { Candidate, Tie } from './candidate.js';
import { Relatives } from './relatives.js';

/** Whether a container that lineage relates to a table passes the remaining stages. */
export function holds(contained: Candidate, tie: Tie, { settings, lineage }: Lake): boolean {
  return (
    contained.isWhole &&
    outranks(tie.container, contained) &&
    dlp(contained.profile, tie.container.profile, settings).pass &&
    !isHidden({ contained, ...tie }, settings, lineage)
  );
}

/** Whether a tie would find a place among a table's ties, which are in order. */
export function isAmongBest(tie: Tie, ties: readonly Tie[]): boolean {
  const worst = ties[MOST_TIES - 1];
  return !worst || compareTies(tie, worst) <= 0;
}

/** The broods, among `sets`, that are siblings of a table and that the template rule lets by. */
export function* siblingBroods(
  { table, set: own }: Candidate,
  sets: readonly ColumnSet[],
  { settings }: Lake,
): Iterable<[ColumnSet, Brood]> {
  if (!keepsSiblings(settings)) return;
  for (const parent of table.parents) {
    if (isTemplate(own, parent, settings.rules)) continue;
    for (const set of sets) {
      const brood = set.brood(parent);
      if (brood && !isTemplate(set, parent, settings.rules)) yield [set, brood];
    }
  }
}

/** Finds the possible keepers of the members of one column set, best twin first. */
export class ContainerSearch {
  private readonly containing: ColumnSet[];
  private readonly relatives: Relatives;

  constructor(
    readonly set: ColumnSet,
    private readonly lake: Lake,
  ) {
    this.containing = set.containing();
    this.relatives = new Relatives(set, lake.lineage);
  }

  *tiesOf(candidate: Candidate): Steps<Tie[]> {
    const above = new Set(this.relatives.upstream(candidate));
    if (!candidate.isWhole || this.relatives.wider + this.set.standing.size === 0) return [];

    const { containers, isCut } = this.relatives.downstream(candidate);
    const below = new Set(containers);
    const ties: Tie[] = [];
    let weighed = 0;
    for (const container of this.withSiblings(candidate, [...above, ...below])) {
      if (++weighed % SMALL_TASKS_A_STEP === 0) yield;
      // The action depends on this, so it is looked up if the list may lack the container.
      const downstream =
        container.set === this.set
          ? container.cycle !== null && container.cycle === candidate.cycle
          : below.has(container) ||
            (isCut && this.lake.lineage.isUpstream(candidate.table, container.table));
      const tie = { container, kinship: kinshipFrom(above.has(container), downstream) };
      if (!isAmongBest(tie, ties) || ties.some((one) => one.container === container)) continue;
      if (!holds(candidate, tie, this.lake)) continue;
      ties.push(tie);
      ties.sort(compareTies).splice(MOST_TIES);
    }
    return ties;
  }

  /** A container may come more than once. */
  private *withSiblings(candidate: Candidate, others: Candidate[]): Iterable<Candidate> {
    yield* others;
    for (const [{ standing }, brood] of siblingBroods(candidate, this.containing, this.lake)) {
      const [fewer, more] = standing.size < brood.size ? [standing, brood] : [brood, standing];
      for (const other of fewer) if (more.has(other)) yield other;
    }
  }
}
