import type { MatchSource, RowOperation } from '@twinlake/contracts';
import { originsIn } from '../code/origins.js';
import { isNotSelection } from '../code/recipe.js';
import type { Candidate } from '../findings/candidate.js';
import type { Lake } from '../lake.js';
import { pairByPlace } from '../renames/by-place.js';
import { pairColumns } from '../renames/pair-columns.js';
import { compareKeys, type Table } from '../tables/table.js';
import { fits, mappingFrom, mayConvert, relationOf, weakest } from './match.js';
import type { Match } from './match.js';

const MOST_STEPS = 8;
const MOST_PARENTS = 8;
const MOST_VISITS = 32;

/** Code on the way to a table that makes values which its sources do not have. */
export interface Novelty {
  maker: Table;
  /** What is done to the rows, or the first column that is computed, or that the table is like `maker`. */
  what: { rows: RowOperation } | { column: string } | 'alike';
  /** Whether no stored table lies between, so that the values are first stored in this one. */
  isOwn: boolean;
}

/** A table's columns, followed upstream as far as one dataset. */
interface Trail {
  table: Table;
  names: readonly string[];
  sources: readonly (MatchSource | null)[];
  isTraced: boolean;
  isSelected: boolean;
  isWhole: boolean;
  isFiltered: boolean | null;
  /** Whether the rows can have come no other way. */
  isSole: boolean;
  /** Whether it has passed through no stored table, this one included. */
  isDirect: boolean;
}

/** Follows a table's columns upstream, by code where there is some and otherwise by their names. */
export class Ancestors {
  readonly matches: Match[] = [];
  /** The datasets beyond its parents on which the result depends. */
  readonly consulted = new Set<Table>();
  novelty: Novelty | null = null;
  private isCyclic: boolean | null = null;

  constructor(
    private readonly own: Candidate,
    private readonly lake: Lake,
  ) {
    let level: Trail[] = [
      {
        table: own.table,
        names: own.profile.columns,
        sources: [],
        isTraced: true,
        isSelected: true,
        isWhole: true,
        isFiltered: false,
        isSole: true,
        isDirect: true,
      },
    ];
    const trails: Trail[] = [];
    const reached = new Set([own.table]);
    for (let steps = 0; steps < MOST_STEPS && reached.size <= MOST_VISITS; steps += 1) {
      const next: Trail[] = [];
      for (const trail of level) {
        for (const further of this.parentsOf(trail)) {
          if (!reached.has(further.table)) next.push(further);
          reached.add(further.table);
        }
      }
      if (next.length === 0) break;
      trails.push(...next);
      level = next;
    }
    for (const trail of trails) this.offer(trail);
  }

  private parentsOf(trail: Trail): Trail[] {
    const { table, names } = trail;
    const { recipe } = table;
    const parents = recipe?.source ? [recipe.source] : table.parents;
    if (table !== this.own.table && parents.length <= MOST_PARENTS) {
      for (const parent of parents) this.consulted.add(parent);
    }
    if (recipe && isNotSelection(recipe.rows)) return this.stop(trail, { rows: recipe.rows });
    const origins = recipe ? names.map(originsIn(table, recipe)) : [];
    const computed = names[origins.findIndex(({ kind }) => kind === 'computed')];
    if (computed !== undefined) return this.stop(trail, { column: computed });
    if (parents.length > MOST_PARENTS) return [];

    const inputs = origins.map((origin) => ('from' in origin ? origin : null));
    const isFiltered = recipe?.filter ? recipe.filter.length > 0 : null;
    const onward: Omit<Trail, 'table' | 'isDirect'> = {
      names: recipe ? names.map((name, at) => inputs[at]?.from ?? name) : names,
      sources: recipe
        ? inputs.map((origin, at) => weakest(trail.sources[at] ?? null, origin?.by ?? null))
        : trail.sources,
      isTraced:
        trail.isTraced && recipe !== null && origins.every(({ kind }) => kind === 'repeated'),
      isSelected:
        trail.isSelected &&
        recipe !== null &&
        origins.every(({ kind }) => kind === 'repeated' || kind === 'converted'),
      isWhole: trail.isWhole && recipe?.isWhole === true,
      isFiltered: either(trail.isFiltered, isFiltered),
      isSole: trail.isSole && parents.length === 1,
    };
    const isSure = (at: number): boolean => Boolean(inputs[at]);
    // A table that reads itself has a second source for a new column, such as a first-seen date.
    const mayGoByPlace = this.lake.settings.renames.byPlace && !table.readsItself;
    const further: Trail[] = [];
    for (const parent of parents) {
      const columns = this.enter(parent, onward, isSure, mayGoByPlace);
      if (!columns) continue;
      further.push({
        ...onward,
        table: parent,
        names: columns.names,
        sources: columns.sources,
        isWhole: onward.isWhole && !parent.profile?.history.isEdited,
        isDirect: trail.isDirect && parent.profile?.type !== 'table',
      });
    }
    return further.sort((a, b) => compareKeys(a.table, b.table));
  }

  /** Finds the names among the dataset's columns. A schema that may be incomplete ends no trail. */
  private enter(
    { profile }: Table,
    trail: Pick<Trail, 'names' | 'sources' | 'isSole'>,
    isSure: (at: number) => boolean,
    mayGoByPlace: boolean,
  ): Pick<Trail, 'names' | 'sources'> | null {
    if (!profile?.columns.length) return trail;
    const ours = { names: trail.names, types: this.own.profile.types };
    const theirs = { names: profile.columns, types: profile.types };
    // With several sources on the way, a join or a union is likelier than a copy with new names.
    const vocabulary = trail.isSole ? this.lake.vocabulary : null;
    // A schema seen only on inputs may be any job's choice of columns, in any order.
    const hasPlaces = mayGoByPlace && profile.schemaOrigin === 'declared';
    const pairs =
      pairColumns(ours, theirs, vocabulary, isSure) ??
      (vocabulary && hasPlaces ? pairByPlace(ours, theirs, vocabulary, isSure) : null);
    if (!pairs) return profile.schemaOrigin === 'declared' ? null : trail;
    return {
      names: pairs.places.map((place) => profile.columns[place] ?? ''),
      sources: pairs.guesses.map((guess, at) => weakest(trail.sources[at] ?? null, guess)),
    };
  }

  private stop({ table, isSole, isDirect }: Trail, what: Novelty['what']): [] {
    if (isSole) this.novelty = { maker: table, what, isOwn: isDirect };
    return [];
  }

  private offer(trail: Trail): void {
    const { table, names, sources, isTraced, isSelected, isWhole, isFiltered } = trail;
    const { own } = this;
    const container = table.candidate;
    const mapping = container && mappingFrom(own.profile.columns, names, sources);
    // Equal names need no match, unless new values further up hide all of the table's ties upstream.
    if (!mapping || (mapping.length === 0 && !isSelected && !this.novelty)) return;
    if (!fits(own, container, mapping)) return;
    const isLikely = isTraced && isWhole && !mayConvert(own, container, names);
    this.matches.push({
      container,
      kinship: this.feeds(table) ? 'cycle' : 'upstream',
      mapping,
      confidence: isLikely ? 'likely' : 'suspected',
      relation: isLikely ? relationOf(own, container, isFiltered) : 'unknown',
      isTraced,
      isSelected,
    });
  }

  private feeds(ancestor: Table): boolean {
    const { lineage } = this.lake;
    const { table } = this.own;
    this.isCyclic ??= lineage.childCount(table) > 0 && lineage.isUpstream(table, table);
    return this.isCyclic && lineage.isUpstream(table, ancestor);
  }
}

/** Null is "not known". */
function either(a: boolean | null, b: boolean | null): boolean | null {
  if (a === true || b === true) return true;
  return a === null || b === null ? null : false;
}
