import type { EngineSettings, Rejection, TableRef, TableView } from '@twinlake/contracts';
import { counted } from '@twinlake/insight';
import { additionsTo, type Addition } from './additions.js';
import { compareBuilds, type Base } from './base.js';
import { Directory } from './directory.js';
import { gapOn, relativeGaps, type Gap } from './gaps.js';
import { place, type Move } from './placing.js';
import { datasetsOf, type Proposal } from './proposal.js';
import type { Sides } from './read-sides.js';
import type { SchemaSwap } from './relocation.js';
import { declared, SelectedColumns } from './selected-columns.js';
import { givesColumns, survey } from './survey.js';

export interface Assessment {
  /** Best first. */
  findings: Addition[];
  unchecked: Gap[];
  /** Counts of stored tables. `fromSql`: their columns were read from the proposal's SQL. */
  tables: { base: number; proposed: number; new: number; fromSql: number };
  /** Whether the proposal has no columns and no SQL at all, and needed some. */
  isBlind: boolean;
  moves: Move[];
  /** They name no table. */
  notes: string[];
  rejected: Rejection[];
}

const NO_BASE_CATALOG =
  'The base has a dbt build without `catalog.json`, so some of its tables may lack columns to compare with.';

/** Lays the proposal over the base, and tells what that adds. The base is used up. */
export function assess(
  { events, base, rejected, baseLacksCatalog }: Sides,
  swaps: readonly SchemaSwap[],
  settings: EngineSettings,
): Assessment {
  const { engine } = base;
  engine.settle();
  const original = new Directory(engine);
  const { proposal, moves, notes } = place(events, swaps, base, original);
  const facts = proposal.after(base, moves.length > 0);
  const end = facts.reduce((most, { at }) => Math.max(most, at), base.end) + 1;

  const then = level(base, proposal, original, end);
  const before = [...engine.findings(), ...engine.decided()];
  engine.apply(facts);
  const { given, selected } = addColumns(base, proposal, end);
  const now = new Directory(engine);

  const renamed = new Set(proposal.declarations.filter(isRename).map((one) => now.find(one.table)));
  const earlier = (ref: TableRef): TableView | undefined =>
    then.earlier(now.find(ref) as TableView);
  const isNew = (ref: TableRef): boolean => !earlier(ref) && !renamed.has(now.find(ref));
  const seen = survey(proposal, [...given, ...selected], { base, then, now });
  // Columns that the base lacked may show a duplicate that was there all along.
  const isRevealed = ({ change, table, keeper }: Addition): boolean =>
    change === 'changed' &&
    [table, keeper].some((ref) => earlier(ref)?.columns.length === 0) &&
    [table, keeper].every((ref) => !seen.changed.has(now.find(ref) as TableView));
  const additions = additionsTo(before, engine.findings(), isNew);
  const findings = additions.filter((one) => !isRevealed(one));

  const known = new Set(before.map(({ id }) => id));
  const excepted = engine.decided().filter(({ id }) => !known.has(id));
  const reported = new Set([...additions, ...excepted].map(({ table }) => now.find(table)));
  const fresh = seen.tables.filter(isNew);
  const unchecked = [
    ...inputGaps(proposal, rejected, (ref) =>
      Boolean(now.find(ref) ? earlier(ref) : then.find(ref)),
    ),
    ...seen.gaps,
    ...relativeGaps(
      fresh.filter((table) => declared(table) && !reported.has(table)),
      now,
      then,
      settings,
    ),
    ...additions.filter(isRevealed).map(({ table, keeper }) => {
      const reason = `It looks like a copy of ${keeper.name}, and may have been one before: the base lacks columns`;
      return gapOn(table, 'base-columns', reason);
    }),
  ];
  const hasSql = proposal.builds.some(({ fact }) => fact.sql);
  return {
    findings,
    unchecked,
    tables: {
      base: then.tables.filter(({ type }) => type === 'table').length,
      proposed: seen.tables.length,
      new: fresh.length,
      fromSql: selected.filter((ref) => now.find(ref)?.type === 'table').length,
    },
    isBlind:
      given.length === 0 && !hasSql && seen.gaps.some(({ cause }) => cause !== 'old-columns'),
    moves,
    notes: [
      ...notes,
      ...(baseLacksCatalog ? [NO_BASE_CATALOG] : []),
      ...countNotes({
        'Taken as unchanged, since the proposal has neither their columns nor their SQL':
          seen.assumed,
        'New copies that an exception allows': excepted.length,
        'New, but outside the configured scope': fresh.filter((one) => isOutside(one, settings))
          .length,
      }),
    ],
    rejected,
  };
}

/** Gives the base what the proposal would give it anyway, so that only real changes show. */
function level(base: Base, proposal: Proposal, directory: Directory, end: number): Directory {
  const { engine } = base;
  // The readers' window ends at the newest run, and readers order twins.
  const job = { namespace: 'twinlake', name: 'check' };
  const idle = {
    run: null,
    job,
    state: 'stated',
    streaming: false,
    inputs: [],
    outputs: [],
  } as const;
  engine.apply([{ kind: 'run', at: end, ...idle }]);

  const builds = proposal.builds
    .flatMap((build) => base.buildLike(build) ?? [])
    .filter(({ table }) => directory.find(table)?.schemaOrigin !== 'declared');
  const facts = [...new SelectedColumns(builds, directory).facts(base.end)];
  engine.apply(facts);
  return facts.length > 0 ? new Directory(engine) : directory;
}

/** Declares the columns that only SQL tells. Returns the tables that have columns, by their origin. */
function addColumns(
  base: Base,
  proposal: Proposal,
  at: number,
): Record<'given' | 'selected', TableRef[]> {
  const directory = new Directory(base.engine);
  const given = proposal.declarations.filter(givesColumns).map(({ table }) => table);
  const withSchema = new Set(given.map((table) => directory.find(table)));
  const builds = proposal.builds.filter((build) => {
    const table = directory.find(build.table);
    // A snapshot or an incremental model may have more columns than its query.
    const isSettled =
      table &&
      declared(table) &&
      build.fact.sql?.[0]?.load !== 'replace' &&
      compareBuilds(build, base.buildLike(build)) !== 'changed';
    return !withSchema.has(table) && !isSettled;
  });
  const columns = new SelectedColumns(builds, directory);
  base.engine.apply(columns.facts(at));
  return { given, selected: directory.tables.filter((table) => columns.of(table)) };
}

function isRename({ claims }: Proposal['declarations'][number]): boolean {
  return claims.some(({ kind }) => kind === 'rename');
}

function inputGaps(
  proposal: Proposal,
  rejected: readonly Rejection[],
  isInBase: (table: TableRef) => boolean,
): Gap[] {
  // What an unusable catalog costs is told table by table.
  const gaps = rejected
    .filter(({ reason }) => !reason.startsWith('catalog.json'))
    .map(({ source, line, reason }): Gap => {
      const place = line === null ? source : `${source}:${line}`;
      return { cause: 'rejected', table: null, reason: `${place}: ${reason}` };
    });
  const [read] = proposal.builds.flatMap(({ fact }) => fact.inputs.slice(0, 1));
  if (!read || proposal.facts.flatMap(datasetsOf).some(isInBase)) return gaps;
  const reason = `The base knows none of the proposal's datasets, such as ${read.table.name} in the namespace ${read.table.namespace}`;
  return [{ cause: 'disconnected', table: null, reason }, ...gaps];
}

function isOutside({ domain, layer }: TableView, { scope }: EngineSettings): boolean {
  const lacks = (allowed: readonly string[] | null, own: string | null): boolean =>
    allowed !== null && !allowed.some((one) => one.toLowerCase() === own?.toLowerCase());
  return lacks(scope.domains, domain) || lacks(scope.layers, layer);
}

function countNotes(counts: Record<string, number>): string[] {
  return Object.entries(counts).flatMap(([what, count]) =>
    count > 0 ? `${what}: ${counted(count, 'table')}.` : [],
  );
}
