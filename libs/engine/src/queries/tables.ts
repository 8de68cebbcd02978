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

export function coverage({ catalog, lineage }: Lake, unfinishedRuns: number): Coverage {
  const counts = { datasets: 0, tables: 0, views: 0, others: 0 };
  const gaps = { withoutSchema: 0, withoutLineage: 0, withoutOwner: 0 };
  for (const table of catalog.tables.values()) {
    const { profile } = table;
    if (!profile?.live) continue;
    counts.datasets += 1;
    if (profile.type !== 'table') {
      counts[profile.type === 'view' ? 'views' : 'others'] += 1;
      continue;
    }
    counts.tables += 1;
    if (profile.schemaOrigin !== 'declared') gaps.withoutSchema += 1;
    if (!lineage.hasEdges(table)) gaps.withoutLineage += 1;
    if (profile.owners.length === 0) gaps.withoutOwner += 1;
  }
  return { ...counts, ...gaps, unfinishedRuns };
}
