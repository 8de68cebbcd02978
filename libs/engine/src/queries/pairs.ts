import { compareRefs } from '@twinlake/contracts';
import type { Pair, Stage } from '@twinlake/contracts';
import type { Candidate } from '../findings/candidate.js';
import { plain } from '../findings/describe.js';
import type { Lake } from '../lake.js';
import type { Direction } from '../lineage/lineage-graph.js';
import type { ColumnSet } from '../schemas/column-set.js';
import { dlp } from '../stages/dlp.js';
import { keepsSiblings, kinshipFrom } from '../stages/ltp.js';
import { isHidden } from '../stages/rules.js';
import type { Pairing } from '../stages/rules.js';
import type { Table } from '../tables/table.js';

function compareNames(a: Candidate, b: Candidate): number {
  return compareRefs(a.profile.ref, b.profile.ref);
}

/** The sets that some table contains, each with the members that can be contained. */
export function containedSets({ schemas }: Lake): [ColumnSet, Candidate[]][] {
  const groups: [ColumnSet, Candidate[]][] = [];
  for (const set of schemas.all()) {
    if (set.members.size < 2 && set.supersets.size === 0) continue;
    const whole = [...set.members].filter((member) => member.isWhole);
    if (whole.length > 0) groups.push([set, whole]);
  }
  return groups;
}

/** The same in order of name, so that pairs come in an order that the facts alone decide. */
function containedSetsByName(lake: Lake): [ColumnSet, Candidate[]][] {
  const groups = containedSets(lake);
  for (const [, members] of groups) members.sort(compareNames);
  return groups.sort(([, [a]], [, [b]]) => compareNames(a as Candidate, b as Candidate));
}

/** The pairs left after a stage. They are made as they are asked for, and never stored. */
export function* pairs(stage: Stage, lake: Lake): Iterable<Pair> {
  const { settings, lineage } = lake;
  const exact = stage === 'sgb' || stage === 'dlp' ? schemaPairs(lake) : relatedPairs(lake);
  for (const group of [exact, renamedPairs(lake)]) {
    for (const pair of group) {
      const { contained, container } = pair;
      if (stage !== 'sgb' && !dlp(contained.profile, container.profile, settings).pass) continue;
      if (stage === 'rules' && isHidden(pair, settings, lineage)) continue;
      yield { contained: plain(contained.profile.ref), container: plain(container.profile.ref) };
    }
  }
}

/** The pairs that pass SGB only through renamed columns. Lineage relates them all. */
export function renamedPairs({ catalog }: Lake): Pairing[] {
  const found: Pairing[] = [];
  for (const { candidate: contained } of catalog.tables.values()) {
    for (const [container, match] of contained?.matches ?? []) {
      if (!contained || contained.set.isWithin(container.set)) continue;
      found.push({ contained, container, kinship: match.kinship, match });
    }
  }
  return found.sort(
    (a, b) => compareNames(a.contained, b.contained) || compareNames(a.container, b.container),
  );
}

function* schemaPairs(lake: Lake): Iterable<Pairing> {
  for (const [set, members] of containedSetsByName(lake)) {
    const containers = set.containing().flatMap((other) => [...other.members]);
    containers.sort(compareNames);
    for (const contained of members) {
      for (const container of containers) {
        if (container !== contained) yield { contained, container, kinship: null };
      }
    }
  }
}

/** The pairs that pass SGB and LTP, found along lineage so that unrelated twins cost nothing. */
export function* relatedPairs(lake: Lake): Iterable<Pairing> {
  for (const [set, members] of containedSetsByName(lake)) {
    const containing = set.containing();
    const upstream = containersAlong('up', set, lake);
    const downstream = containersAlong('down', set, lake);
    for (const contained of members) {
      const above = upstream(contained);
      const below = downstream(contained);
      const related = new Set([...above, ...below]);
      for (const parent of keepsSiblings(lake.settings) ? contained.table.parents : []) {
        for (const other of containing)
          for (const one of other.brood(parent) ?? []) related.add(one);
      }
      related.delete(contained);
      for (const container of [...related].sort(compareNames)) {
        const kinship = kinshipFrom(above.has(container), below.has(container));
        yield { contained, container, kinship, match: contained.matches.get(container) };
      }
    }
  }
}

function containersAlong(
  direction: Direction,
  set: ColumnSet,
  { lineage }: Lake,
): (member: Candidate) => Set<Candidate> {
  const others = set.containing().reduce((sum, { members }) => sum + members.size, -1);
  // Twins often share their ancestry, which need not be searched in vain twice.
  const barren = new Set<Table>();
  return (member) => {
    const found = new Set<Candidate>();
    const passed = lineage.walk([member.table], direction, (table) => {
      if (barren.has(table)) return 'prune';
      if (table.candidate && set.isWithin(table.candidate.set)) found.add(table.candidate);
      return found.size - (found.has(member) ? 1 : 0) === others ? 'stop' : 'pass';
    });
    if (found.size === 0 && set.members.size > 2) for (const table of passed) barren.add(table);
    return found;
  };
}
