import { compareRefs } from '@twinlake/contracts';
import { recipeOf, sameRecipe } from '../code/recipe.js';
import { compareMentions, compareStamps } from '../facts/entry.js';
import type { Lake } from '../lake.js';
import { sameItems } from '../lists.js';
import { MOST_SIBLINGS } from '../matches/siblings.js';
import type { ColumnSet } from '../schemas/column-set.js';
import { expiryOf } from '../tables/history.js';
import { fileLoans } from '../tables/loans.js';
import { sameNotes } from '../tables/notes.js';
import type { Profile } from '../tables/profile.js';
import { leaversBefore } from '../tables/stranded.js';
import type { Table } from '../tables/table.js';
import { Candidate, MOST_READERS } from './candidate.js';
import type { Impact } from './impact.js';

/** Carries a table's new profile into the lineage and schema graphs, and notes what that affects. */
export class TableUpdate {
  constructor(
    private readonly lake: Lake,
    private readonly impact: Impact,
  ) {}

  apply(table: Table, profile: Profile | null): void {
    const { candidate: former, parents: formerParents, profile: before } = table;
    table.profile = profile;
    const relinked = this.link(table);
    const recoded = this.readCode(table);
    const isReshaped = relinked || recoded || !before || !profile || !shapedAlike(before, profile);
    if (isReshaped && !this.impact.isFirst) this.impact.reshaped.add(table);
    if (table.records || profile?.history.checks.length) this.impact.rechecked.add(table);
    for (const lender of fileLoans(table, before, this.lake.names))
      this.impact.reworded.add(lender);
    for (const leaver of leaversBefore(table)) this.impact.reworded.add(leaver);
    if (before && !(profile && shownAlike(before, profile))) this.rewordPaths(table);

    const set = this.columnSetOf(profile, former);
    if (former && (relinked || former.set !== set)) {
      this.reviseFullBroods(former.set, formerParents);
      former.set.leaveBroods(former, formerParents);
      this.partBroods(former.set, formerParents);
    }
    if (former && former.set !== set) this.retire(former);
    if (!set || !profile) return;

    const candidate = table.candidate ?? new Candidate(table, set, profile);
    const demand = Math.min(table.readers.count, MOST_READERS);
    if (candidate !== former || relinked) {
      table.candidate = candidate;
      set.members.add(candidate);
      set.joinBroods(candidate);
      this.reviseFullBroods(set, table.parents);
      this.partBroods(set, table.parents);
      this.impact.revised.add(candidate);
    } else if (recoded || demand !== candidate.demand || !judgedAlike(candidate.profile, profile)) {
      this.impact.revised.add(candidate);
    } else if (!describedAlike(candidate.profile, profile)) {
      this.impact.resighted.add(candidate);
      for (const relier of candidate.reliers) this.impact.reworded.add(relier.table);
    }
    candidate.profile = profile;
    candidate.demand = demand;
    if (candidate.keeper) this.impact.reworded.add(table);
  }

  /** Returns whether the table's parents changed. */
  private link(table: Table): boolean {
    const parents = new Set<Table>();
    for (const read of table.profile?.sources ?? []) {
      const parent = read.name.tableAt(read);
      if (parent) parents.add(parent);
    }
    const didReadItself = table.readsItself;
    table.readsItself = parents.delete(table);

    const wasJunction = table.parents.length > 1;
    const changed = this.lake.lineage.setParents(table, parents);
    const isRelinked = changed.length > 0 || didReadItself !== table.readsItself;
    if (this.impact.isFirst) return isRelinked;
    for (const parent of changed) {
      this.impact.tails.add(parent);
      this.partChildren(parent);
    }
    if (changed.length > 0) this.impact.heads.add(table);
    // A finding whose path runs through the table says whether it has other sources.
    if (wasJunction !== parents.size > 1) this.impact.tails.add(table);
    return isRelinked;
  }

  /** Returns whether the table's recipe changed. */
  private readCode(table: Table): boolean {
    const former = table.recipe;
    table.recipe = this.lake.settings.preset === 'default' ? recipeOf(table) : null;
    return !sameRecipe(former, table.recipe);
  }

  /** Siblings are compared only while they are few, so one more or less may change that for all. */
  private partChildren(parent: Table): void {
    const { lineage } = this.lake;
    if (!isAtLimit(lineage.childCount(parent))) return;
    for (const { candidate } of lineage.neighbours(parent, 'down')) {
      if (candidate) this.impact.parted.add(candidate);
    }
  }

  private partBroods(set: ColumnSet, parents: readonly Table[]): void {
    if (this.impact.isFirst || set.members.size < MOST_SIBLINGS) return;
    for (const parent of parents) {
      const brood = set.brood(parent);
      if (brood && isAtLimit(brood.size)) for (const twin of brood) this.impact.parted.add(twin);
    }
  }

  /** Findings speak of the datasets along their lineage path, and of their siblings' parent. */
  private rewordPaths(table: Table): void {
    this.impact.tails.add(table);
    this.impact.heads.add(table);
    for (const child of this.lake.lineage.neighbours(table, 'down')) {
      if (child.candidate?.keeper) this.impact.reworded.add(child);
    }
  }

  private columnSetOf(profile: Profile | null, former: Candidate | null): ColumnSet | null {
    if (!profile?.live || profile.type !== 'table' || profile.columns.length === 0) return null;
    if (former && sameItems(former.profile.columns, profile.columns)) return former.set;
    return this.lake.schemas.intern(profile.columns);
  }

  private retire(candidate: Candidate): void {
    candidate.set.members.delete(candidate);
    candidate.set.standing.delete(candidate);
    candidate.table.candidate = null;
    this.impact.retired.push(candidate);
    this.impact.reworded.add(candidate.table);
  }

  /** The template rule changes its mind about a whole brood at once, as one joins or leaves. */
  private reviseFullBroods(set: ColumnSet, parents: readonly Table[]): void {
    if (this.impact.isFirst || set.members.size < 2) return;
    for (const parent of parents) {
      const brood = set.brood(parent);
      if (brood?.size !== this.lake.settings.rules.template) continue;
      for (const sibling of brood) this.impact.revised.add(sibling);
    }
  }
}

function isAtLimit(siblings: number): boolean {
  return siblings === MOST_SIBLINGS || siblings === MOST_SIBLINGS + 1;
}

/** Whether following columns through the dataset gives the same result. */
function shapedAlike(a: Profile, b: Profile): boolean {
  return (
    a.live === b.live &&
    a.type === b.type &&
    a.history.isEdited === b.history.isEdited &&
    a.schemaOrigin === b.schemaOrigin &&
    sameItems(a.columns, b.columns) &&
    sameItems(a.types, b.types)
  );
}

/** Whether the stages, the rules and the order of twins see no difference. */
function judgedAlike(a: Profile, b: Profile): boolean {
  return (
    a.schemaOrigin === b.schemaOrigin &&
    a.history.isLeaving === b.history.isLeaving &&
    a.domain === b.domain &&
    a.layer === b.layer &&
    (a.rows === 0) === (b.rows === 0) &&
    a.tags['version_of'] === b.tags['version_of'] &&
    compareStamps(a.birth, b.birth) === 0 &&
    compareRefs(a.ref, b.ref) === 0
  );
}

/** Whether a finding that names the table as its keeper reads the same. */
function describedAlike(a: Profile, b: Profile): boolean {
  return (
    compareMentions(a.birth, b.birth) === 0 &&
    a.rows === b.rows &&
    a.bytes === b.bytes &&
    sameItems(a.owners, b.owners) &&
    expiryOf(a) === expiryOf(b) &&
    shapedAlike(a, b) &&
    sameNotes(a.notes, b.notes) &&
    a.history.isOverwritten === b.history.isOverwritten &&
    a.history.snapshot === b.history.snapshot &&
    a.history.sighting?.problem === b.history.sighting?.problem
  );
}

/** Whether a finding whose path runs through the table reads the same. */
function shownAlike(a: Profile, b: Profile): boolean {
  return a.type === b.type && compareRefs(a.ref, b.ref) === 0;
}
