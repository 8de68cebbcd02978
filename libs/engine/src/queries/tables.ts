import { compareRefs } from '@twinlake/contracts';
import type { Coverage, TableRef, TableView } from '@twinlake/contracts';
import { jobKey } from '../facts/entry.js';
import { plain } from '../findings/describe.js';
import type { Lake } from '../lake.js';
import type { Profile } from '../tables/profile.js';
import type { Table } from '../tables/table.js';

export type LiveTable = Table & { profile: Profile };

export function liveTables({ catalog }: Lake): LiveTable[] {
  return [...catalog.tables.values()].filter((table): table is LiveTable =>
    Boolean(table.profile?.live),
  );
}

/** Every spelling of the names that a table holds now. */
export function spellingsOf(table: Table, withFormer = false): TableRef[] {
  const spans = table.spans.filter((span) => withFormer || !span.to);
  return distinct(spans.flatMap((span) => span.name.slots.spellings(span, span.name.spellings)));
}

function distinct(refs: readonly TableRef[]): TableRef[] {
  return [...new Map(refs.map((ref) => [jobKey(ref), ref])).values()].map(plain).sort(compareRefs);
}

export function* tableViews(lake: Lake): Iterable<TableView> {
  for (const table of liveTables(lake).sort((a, b) => compareRefs(a.profile.ref, b.profile.ref))) {
    const { ref, type, columns, schemaOrigin, rows, bytes, owners, tags, domain, layer } =
      table.profile;
    yield {
      ...plain(ref),
      aliases: spellingsOf(table).filter((spelling) => compareRefs(spelling, ref) !== 0),
      type,
      columns,
      schemaOrigin,
      upstream: distinct(table.parents.flatMap(({ profile }) => profile?.ref ?? [])),
      rows,
      bytes,
      owners,
      tags,
      domain,
      layer,
      readers: table.readers.count,
      problem: table.profile.history.sighting?.problem ?? null,
    };
  }
}

export function coverage(lake: Lake, unfinishedRuns: number): Coverage {
  const datasets = liveTables(lake);
  const stored = datasets.filter(({ profile }) => profile.type === 'table');
  const views = datasets.filter(({ profile }) => profile.type === 'view').length;
  return {
    datasets: datasets.length,
    tables: stored.length,
    views,
    others: datasets.length - stored.length - views,
    withoutSchema: stored.filter(({ profile }) => profile.schemaOrigin !== 'declared').length,
    withoutLineage: stored.filter((table) => !lake.lineage.hasEdges(table)).length,
    withoutOwner: stored.filter(({ profile }) => profile.owners.length === 0).length,
    unfinishedRuns,
  };
}
