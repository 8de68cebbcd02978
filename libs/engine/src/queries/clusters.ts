import { compareRefs, compareText } from '@twinlake/contracts';
import type { Cluster } from '@twinlake/contracts';
import { plain } from '../findings/describe.js';
import type { ColumnSet } from '../schemas/column-set.js';

/** The clusters whose centre is among `sets`. A column set is in every centre that contains it. */
export function* clustersAmong(sets: Iterable<ColumnSet>): Iterable<Cluster> {
  const centres = [...sets]
    .filter((set) => set.isCentre)
    .map((set) => ({ set, centre: set.columns.toSorted() }))
    .sort((a, b) => compareText(a.centre.join('\0'), b.centre.join('\0')));
  for (const { set, centre } of centres) {
    const members = set.contained().flatMap((contained) => [...contained.members]);
    yield { centre, tables: members.map(({ profile }) => plain(profile.ref)).sort(compareRefs) };
  }
}
