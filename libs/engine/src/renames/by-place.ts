import type { MatchSource } from '@twinlake/contracts';
import { areToldApart } from './contrast.js';
import { labelsOf } from './labels.js';
import type { ColumnPairs, Columns } from './pair-columns.js';
import { rankOf, RESEMBLANCES } from './resemblance.js';
import { areCompatible, areOfOneKind } from './type-family.js';
import type { Vocabulary, Wording } from './vocabulary.js';

/** Fewer names than this, or a smaller share, can be in the same places by chance. */
const LEAST_ALIKE = 4;
const LEAST_SHARE_ALIKE = 2 / 3;
/** Each unlike name is compared with every other, so they must be few. */
const MOST_UNLIKE = 32;

/** Two names in one place are taken to mean the same, which is the weakest kind of guess. */
const BY_PLACE: MatchSource = 'synonym';

/**
 * Pairs two lists of one length place by place, if most names are alike and nothing speaks against the
 * rest. It is for a table and its only source: a column with a new name has nowhere else to come from.
 */
export function pairByPlace(
  ours: Columns,
  theirs: Columns,
  vocabulary: Vocabulary,
  isSure: (at: number) => boolean = () => false,
): ColumnPairs | null {
  const { length } = ours.names;
  if (length !== theirs.names.length || length <= LEAST_ALIKE) return null;
  const offered = new Set(theirs.names);
  const renamed = [...ours.names.keys()].filter((at) => ours.names[at] !== theirs.names[at]);
  const mayBeRenamed = (at: number): boolean =>
    !isSure(at) &&
    !offered.has(ours.names[at] ?? '') &&
    areCompatible(ours.types[at] ?? '', theirs.types[at] ?? '');
  if (!renamed.every(mayBeRenamed)) return null;

  const isTyped = (at: number): boolean =>
    areOfOneKind(ours.types[at] ?? '', theirs.types[at] ?? '');
  const most = Math.min(
    MOST_UNLIKE,
    length - Math.max(LEAST_ALIKE, Math.ceil(length * LEAST_SHARE_ALIKE)),
  );
  const own = renamed.map((at) => ours.names[at] ?? '');
  const others = renamed.map((at) => theirs.names[at] ?? '');
  for (const [a, b] of readingsOf(own, others)) {
    const ranks: (number | null)[] = [];
    const unlike: { at: number; own: Wording; other: Wording }[] = [];
    for (const [index, at] of renamed.entries()) {
      const one = { at, own: vocabulary.of(a[index] ?? ''), other: vocabulary.of(b[index] ?? '') };
      ranks.push(rankOf(one.own, one.other, vocabulary));
      if (ranks[index] === null && unlike.push(one) > most) break;
    }
    if (unlike.length > most) continue;
    const isDoubted = unlike.some(
      (one) =>
        !isTyped(one.at) ||
        areToldApart(one.own, one.other, vocabulary) ||
        // A name that is like one in another place shows that the columns were moved.
        unlike.some(({ other }) => rankOf(one.own, other, vocabulary) !== null),
    );
    if (isDoubted) continue;
    const guesses = ours.names.map((): MatchSource | null => null);
    renamed.forEach((at, index) => (guesses[at] = sourceOf(ranks[index] ?? null)));
    return { places: [...ours.names.keys()], guesses };
  }
  return null;
}

/** The names as they are, and with the label of either side taken off. */
function* readingsOf(ours: string[], theirs: string[]): Iterable<[string[], string[]]> {
  yield [ours, theirs];
  for (const strip of labelsOf(ours)) yield [ours.map(strip), theirs];
  for (const strip of labelsOf(theirs)) yield [ours, theirs.map(strip)];
}

function sourceOf(rank: number | null): MatchSource {
  return rank === null ? BY_PLACE : (RESEMBLANCES[rank]?.source ?? 'spelling');
}
