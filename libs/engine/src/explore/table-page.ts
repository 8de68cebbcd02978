import { compareRefs, type Finding } from '@twinlake/contracts';
import type { TablePage } from '@twinlake/contracts/console';
import type { Candidate } from '../findings/candidate.js';
import { plain } from '../findings/describe.js';
import type { Lake } from '../lake.js';
import type { Direction } from '../lineage/lineage-graph.js';
import { spellingsOf } from '../queries/tables.js';
import type { ColumnSet } from '../schemas/column-set.js';
import { readersOf } from '../tables/stranded.js';
import { writersOf } from '../tables/writers.js';
import { firstOf } from './first.js';
import { shapeOf, someOf, type KnownTable } from './shape.js';

const SHOWN = { clusters: 3, tables: 20 };

type Cluster = TablePage['clusters']['first'][number];

export function tablePage(table: KnownTable, finding: Finding | null, lake: Lake): TablePage {
  const { ref, schemaOrigin, tags, history } = table.profile;
  const { windowStart } = lake.catalog;
  return {
    ...shapeOf(table, finding),
    schemaOrigin,
    aliases: spellingsOf(table).filter((spelling) => compareRefs(spelling, ref) !== 0),
    tags,
    problem: history.sighting?.problem ?? null,
    finding,
    upstream: liveNeighbours(table, 'up', lake),
    downstream: liveNeighbours(table, 'down', lake),
    readers: someOf(readersOf(table, windowStart).all()),
    writers: someOf(writersOf(table, windowStart)),
    clusters: clustersOf(table.candidate),
  };
}

export function liveNeighbours(
  table: KnownTable,
  direction: Direction,
  { lineage }: Lake,
): TablePage['upstream'] {
  const neighbours = lineage.neighbours(table, direction);
  return someOf(neighbours.flatMap(({ profile }) => (profile?.live ? profile.ref : [])));
}

/** The narrowest centre first, since it is the nearest to the table. */
function clustersOf(own: Candidate | null): TablePage['clusters'] {
  if (!own?.set.isPaired) return { count: 0, first: [] };
  const centres = own.set.containing().flatMap((set) => {
    const [centre] = set.supersets.size === 0 ? firstOf(set.members, 1, compareCandidates) : [];
    return centre ?? [];
  });
  const nearest = (a: Candidate, b: Candidate): number =>
    a.set.size - b.set.size || compareCandidates(a, b);
  const first = firstOf(centres, SHOWN.clusters, nearest).map((centre) => clusterOf(centre, own));
  return { count: centres.length, first };
}

function clusterOf(centre: Candidate, own: Candidate): Cluster {
  const members = centre.set.contained().flatMap((set) => [...set.members]);
  const distance = ({ set }: Candidate): number =>
    set === own.set ? -1 : Math.abs(set.size - own.set.size);
  const nearest = firstOf(
    members.filter((member) => member !== own),
    SHOWN.tables,
    (a, b) => distance(a) - distance(b) || compareCandidates(a, b),
  );
  return {
    centre: plain(centre.profile.ref),
    columnCount: centre.set.size,
    count: members.length,
    tables: nearest.map(({ profile, set }) => ({
      ...plain(profile.ref),
      columnCount: set.size,
      columns: relationOf(set, own.set),
    })),
  };
}

function relationOf(set: ColumnSet, own: ColumnSet): Cluster['tables'][number]['columns'] {
  if (set === own) return 'same';
  if (own.isWithin(set)) return 'more';
  return set.isWithin(own) ? 'fewer' : 'other';
}

function compareCandidates(a: Candidate, b: Candidate): number {
  return compareRefs(a.profile.ref, b.profile.ref);
}
