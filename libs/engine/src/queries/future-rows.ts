import { implies } from '../code/filters.js';
import { jobKey } from '../facts/entry.js';
import { lastRuns } from '../facts/last-runs.js';
import type { Lake } from '../lake.js';
import type { Table } from '../tables/table.js';
import { writersOf } from '../tables/writers.js';

/** A proof is of today's rows. Those that jobs will add must reach the container too. */
export function isFedApart(table: Table, container: Table, lake: Lake): boolean {
  const since = lake.catalog.windowStart;
  const feeds = feedsOf(table, since);
  if (!feeds) return true;
  if (feeds.size === 0 || comeOnlyFrom(container, rowSources(table, feeds))) return false;

  const theirs = feedsOf(container, since);
  const isAlike = theirs?.size === feeds.size && [...feeds].every((feed) => theirs.has(feed));
  return (
    !isAlike ||
    outpaces(table, container) ||
    !implies(table.recipe?.filter ?? [], container.recipe?.filter ?? [])
  );
}

/** The other datasets that a table's present writers read. Null if one of them names none at all. */
function feedsOf(table: Table, since: number): Set<Table> | null {
  const feeds = new Set<Table>();
  const traced = new Set<string>();
  for (const span of table.spans) {
    for (const timeline of span.name.slots.timelines().values()) {
      const { statement, at = -Infinity } = timeline.latest(span) ?? {};
      if (statement?.kind !== 'write' || at < since) continue;
      for (const read of statement.sources) {
        const feed = read.name.tableAt(read);
        if (feed) traced.add(jobKey(statement.job));
        if (feed && feed !== table) feeds.add(feed);
      }
    }
  }
  const writers = writersOf(table, since);
  // A job that reads only the table itself may compact it, or may change its rows.
  const isKnown = writers.length === 0 || feeds.size > 0;
  return isKnown && writers.every((job) => traced.has(jobKey(job))) ? feeds : null;
}

/** A dataset that only the filter reads gives a table no rows. */
function rowSources({ recipe }: Table, inputs: Iterable<Table>): Table[] {
  return recipe?.source && recipe.isWhole ? [recipe.source] : [...inputs];
}

/** Whether every way upstream from these datasets leads to the container. */
function comeOnlyFrom(container: Table, datasets: readonly Table[]): boolean {
  // A set visits what is added during the loop.
  const reached = new Set(datasets);
  for (const dataset of reached) {
    if (dataset === container) continue;
    if (dataset.parents.length === 0) return false;
    for (const parent of rowSources(dataset, dataset.parents)) reached.add(parent);
  }
  return reached.has(container);
}

/** Whether a job writes the table again and again, while the container's ran once or has missed a turn. */
function outpaces(table: Table, container: Table): boolean {
  const theirs = runTimesOf(container);
  const repeats = runTimesOf(table).flatMap((times) => times.at(-2) ?? []);
  if (theirs.length === 0 || repeats.length === 0) return false;
  return (
    theirs.every(({ length }) => length < 2) || Math.max(...repeats) > Math.max(...theirs.flat())
  );
}

export function isWrittenAfter(table: Table, other: Table): boolean {
  const theirs = runTimesOf(other).flat();
  return theirs.length > 0 && Math.max(...runTimesOf(table).flat()) > Math.max(...theirs);
}

/** For each job, when its last few runs wrote a table, in order. */
function runTimesOf({ spans }: Table): number[][] {
  return spans.flatMap((span) =>
    [...span.name.slots.timelines()]
      .filter(([slot]) => slot.startsWith('ran '))
      .map(([, timeline]) => lastRuns(timeline.newestFirst(span)).map(({ at }) => at))
      .filter(({ length }) => length > 0),
  );
}
