import { keyOf, type TableRef } from '@twinlake/contracts';
import { readEvent } from '@twinlake/openlineage';
import { CommandError } from '../exit.js';
import { fullName } from '../report/layout.js';
import { buildsOf, type Base } from './base.js';
import { dbtRelocation } from './dbt-relocation.js';
import type { Directory } from './directory.js';
import { isFromDbt, rememberQuery } from './model-query.js';
import { datasetsOf, isProposable, Proposal, type ProposedFact } from './proposal.js';
import { isUnder, relocate, relocationBy } from './relocation.js';
import type { Relocation, SchemaSwap } from './relocation.js';

export interface ProposedEvent {
  event: unknown;
  facts: ProposedFact[];
}

/** Datasets of the proposal that were read as being in another schema. */
export interface Move extends SchemaSwap {
  datasets: number;
}

export interface Placing {
  proposal: Proposal;
  moves: Move[];
  notes: string[];
}

/** Gives the proposal the names that it will have in production. The user's swaps rule out guesses. */
export function place(
  events: readonly ProposedEvent[],
  swaps: readonly SchemaSwap[],
  base: Base,
  directory: Directory,
): Placing {
  const isGuessed = swaps.length === 0;
  const movable = new Set(isGuessed ? events.filter(({ event }) => isFromDbt(event)) : events);
  const facts = [...movable].flatMap((one) => one.facts);
  const datasets = [...new Map(facts.flatMap(datasetsOf).map((ref) => [keyOf(ref), ref])).values()];
  const unused = swaps.find(({ from }) => !datasets.some(({ name }) => isUnder(name, from)));
  if (unused) {
    throw new CommandError(`--schema: no name in the proposal starts with ${unused.from}`, [
      `Its names are like ${datasets[0]?.name ?? 'database.schema.table'}`,
    ]);
  }

  const builds = facts.flatMap((fact) => (fact.kind === 'run' ? buildsOf(fact) : []));
  const guess =
    isGuessed && builds.length > 0
      ? dbtRelocation(builds, datasets, { builds: base.builds(), directory })
      : null;
  const relocation = guess ?? relocationBy(swaps);
  const moves = movesOf(datasets, relocation);
  const isMoved = moves.length > 0 || builds.some(({ fact }) => isRenamed(fact.job, relocation));
  const placed = events.flatMap((one) =>
    isMoved && movable.has(one) ? reread(relocate(one.event, relocation)) : one.facts,
  );
  const notes = [
    guess?.isAmbiguous &&
      'The base has some of these dbt models in several schemas. The one with most of them was taken for production: give --schema if it is not.',
    guess?.matched === 0 &&
      'The base has none of these dbt models. If they were built outside production, give --schema, or each may be reported as a copy of itself.',
  ].filter((note) => typeof note === 'string');
  return { proposal: new Proposal(placed), moves, notes };
}

function isRenamed(job: TableRef, relocation: Relocation): boolean {
  return keyOf({ ...job, ...relocation.job(job.name) }) !== keyOf(job);
}

function reread(event: unknown): ProposedFact[] {
  const reading = readEvent(event, Date.now());
  if (!reading.ok) {
    throw new CommandError(`an event cannot be read under production's names: ${reading.reason}`);
  }
  rememberQuery(event, reading.facts);
  return reading.facts.filter(isProposable);
}

function movesOf(datasets: readonly TableRef[], relocation: Relocation): Move[] {
  const moves = new Map<string, Move>();
  for (const ref of datasets) {
    const target = { ...ref, ...relocation.table(ref.name) };
    if (keyOf(target).toLowerCase() === keyOf(ref).toLowerCase()) continue;
    const shown = (one: TableRef): string =>
      (target.namespace === ref.namespace ? one.name : fullName(one)).replace(/[./][^./]*$/, '');
    const [from, to] = [shown(ref), shown(target)];
    const key = `${from}\0${to}`;
    moves.set(key, { from, to, datasets: (moves.get(key)?.datasets ?? 0) + 1 });
  }
  return [...moves.values()];
}
