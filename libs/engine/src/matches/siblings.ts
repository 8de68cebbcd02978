import type { MatchSource } from '@twinlake/contracts';
import { implies } from '../code/filters.js';
import { inputsIn, originsIn } from '../code/origins.js';
import { isNotSelection, type Recipe } from '../code/recipe.js';
import type { Candidate } from '../findings/candidate.js';
import type { Lake } from '../lake.js';
import { pairColumns } from '../renames/pair-columns.js';
import { areCompatible } from '../renames/type-family.js';
import { kinshipOf } from '../stages/ltp.js';
import type { Steps } from '../steps.js';
import type { Table } from '../tables/table.js';
import { mappingFrom, mayConvert, relationOf, weakest } from './match.js';
import type { Match } from './match.js';

/** Past this many children of one parent, only those with equal columns are compared, and as many. */
export const MOST_SIBLINGS = 32;

/** A table's columns as its code makes them: its parent's names, or the digests of expressions. */
interface Terms {
  names: readonly string[];
  /** Null where the code is silent, and the column's own name stands in. */
  sources: readonly (MatchSource | null)[];
  isTraced: boolean;
}

/** Compares tables with their siblings. It remembers what it has read, so it serves one batch. */
export class Siblings {
  private readonly terms = new Map<Candidate, Terms>();

  constructor(private readonly lake: Lake) {}

  /** Those that it is compared with, and itself. The relation is symmetric. */
  around(candidate: Candidate): Set<Candidate> {
    const { lineage } = this.lake;
    const found = new Set<Candidate>();
    for (const parent of candidate.table.parents) {
      if (lineage.childCount(parent) <= MOST_SIBLINGS) {
        for (const child of lineage.neighbours(parent, 'down')) {
          if (child.candidate) found.add(child.candidate);
        }
      } else if (candidate.table.recipe && candidate.set.members.size > 1) {
        const brood = candidate.set.brood(parent);
        if (!brood || brood.size > MOST_SIBLINGS) continue;
        for (const twin of brood) if (twin.table.recipe) found.add(twin);
      }
    }
    return found;
  }

  *matchesOf(own: Candidate): Steps<Match[]> {
    const matches: Match[] = [];
    for (const other of this.around(own)) {
      if (other === own || other.set.size < own.set.size) continue;
      const match = this.match(own, other);
      if (match) matches.push(match);
      yield;
    }
    return matches;
  }

  private match(own: Candidate, container: Candidate): Match | null {
    if (mayShareLogic(own, container)) {
      const by = (read: (one: Candidate) => Terms): Match | null =>
        this.compare(own, container, read(own), read(container), true);
      return by(inputsOf) ?? by(namesOf);
    }
    if (!haveOneBasis(own.table, container.table) && !this.mayGuess(own, container)) return null;
    return this.compare(own, container, this.termsOf(own), this.termsOf(container), false);
  }

  private compare(
    own: Candidate,
    container: Candidate,
    a: Terms,
    b: Terms,
    isAlike: boolean,
  ): Match | null {
    const [ours, theirs] = [own.table.recipe, container.table.recipe];
    const isComparable = haveOneBasis(own.table, container.table);
    const pairs = pairColumns(
      { names: a.names, types: own.profile.types },
      { names: b.names, types: container.profile.types },
      a.isTraced && b.isTraced ? null : this.lake.vocabulary,
      (at) => a.names[at]?.startsWith(EXPRESSION) === true,
    );
    if (!pairs) return null;

    const { places, guesses } = pairs;
    if (places.some((place, at) => isMisplaced(own, at, container, place))) return null;
    const names = places.map((place) => container.profile.columns[place] ?? '');
    const mapping = mappingFrom(
      own.profile.columns,
      names,
      places.map((place, at) =>
        weakest(weakest(a.sources[at] ?? null, b.sources[place] ?? null), guesses[at] ?? null),
      ),
    );
    const isTraced =
      isComparable && a.isTraced && places.every((place, at) => b.sources[place] && !guesses[at]);
    if (!mapping || (mapping.length === 0 && !isTraced && !isAlike)) return null;

    const [narrow, wide] = ours?.rows === 'selected' ? [ours.filter, theirs?.filter] : [[], []];
    const isInside = wide?.length === 0 || (!!narrow && !!wide && implies(narrow, wide));
    const isLikely =
      isTraced &&
      isInside &&
      ours?.isWhole === true &&
      theirs?.isWhole === true &&
      !mayConvert(own, container, names);
    const isFiltered = narrow && wide ? !implies(wide, narrow) : null;
    return {
      container,
      kinship: kinshipOf(own.table, container.table, this.lake.lineage) ?? 'sibling',
      mapping,
      confidence: isLikely ? 'likely' : 'suspected',
      relation: isLikely ? relationOf(own, container, isFiltered) : 'unknown',
      isTraced,
      isSelected: false,
    };
  }

  /** Without code on both sides, names are all there is, and most siblings are not worth the look. */
  private mayGuess(own: Candidate, container: Candidate): boolean {
    const [ours, theirs] = [own.table.recipe, container.table.recipe];
    if (own.novelty?.isOwn || (theirs && isNotSelection(theirs.rows))) return false;
    if (ours?.source && theirs?.source) return false;
    const { columnShare } = this.lake.settings.rules;
    return columnShare === false || own.set.size >= container.set.size * columnShare;
  }

  private termsOf(candidate: Candidate): Terms {
    if (!candidate.table.recipe) return namesOf(candidate);
    const terms = this.terms.get(candidate) ?? readTerms(candidate, candidate.table.recipe);
    this.terms.set(candidate, terms);
    return terms;
  }
}

/** The same code gives one type. Another shows that a schema is not in the order that its job filled. */
function isMisplaced(
  { profile: a }: Candidate,
  at: number,
  { profile: b }: Candidate,
  place: number,
): boolean {
  return (
    a.columns[at] !== b.columns[place] && !areCompatible(a.types[at] ?? '', b.types[place] ?? '')
  );
}

/** No column's name has this character. */
const EXPRESSION = '\0';

function namesOf({ profile }: Candidate): Terms {
  return { names: profile.columns, sources: [], isTraced: false };
}

/** An aggregate's or a join's columns, by the names of their inputs. */
function inputsOf(candidate: Candidate): Terms {
  const { recipe } = candidate.table;
  if (!recipe?.fedBy.length) return namesOf(candidate);
  const { columns } = candidate.profile;
  const inputs = columns.map(inputsIn(recipe));
  return {
    names: columns.map((name, at) => inputs[at] ?? name),
    sources: inputs.map((input) => (input === null ? null : recipe.fedSource)),
    isTraced: false,
  };
}

function readTerms({ table, profile: { columns } }: Candidate, recipe: Recipe): Terms {
  const origins = columns.map(originsIn(table, recipe));
  const sources = origins.map((origin) => {
    if (origin.kind === 'repeated') return origin.by;
    return origin.digest === null ? null : 'sql';
  });
  const names = origins.map((origin, at) => {
    if (origin.kind === 'repeated') return origin.from;
    if (origin.digest !== null) return EXPRESSION + origin.digest;
    // An expression that may differ from run to run equals no other.
    return origin.kind === 'computed' ? `${EXPRESSION}${table.key} ${at}` : (columns[at] ?? '');
  });
  return { names, sources, isTraced: !sources.includes(null) };
}

/** Whether both select from one dataset, or do the same to the same datasets. */
function haveOneBasis(a: Table, b: Table): boolean {
  if (a.recipe?.source) return a.recipe.source === b.recipe?.source;
  const logic = logicOf(a);
  return logic !== null && logic === logicOf(b) && haveSameParents(a, b);
}

/** Whether both may aggregate or join the same datasets, and the SQL that would tell them apart is lacking. */
function mayShareLogic(own: Candidate, container: Candidate): boolean {
  const [a, b] = [own.table, container.table];
  if (!a.recipe && !b.recipe) return false;
  const known = [a, b].flatMap(({ recipe }) => (recipe && recipe.rows !== 'unknown' ? recipe : []));
  const rows = known[0]?.rows;
  if ((rows !== 'aggregated' && rows !== 'joined') || !haveSameParents(a, b)) return false;
  // A table without code passes for the other's like only if it has as many columns.
  if (known.length === 1) return own.set.size === container.set.size;
  return rows === known[1]?.rows && known.some(({ sql }) => sql?.rows !== rows);
}

function logicOf({ recipe }: Table): string | null {
  return recipe && isNotSelection(recipe.rows) ? (recipe.sql?.logic ?? null) : null;
}

function haveSameParents(a: Table, b: Table): boolean {
  const theirs = new Set(b.parents);
  return a.parents.length === theirs.size && a.parents.every((parent) => theirs.has(parent));
}
