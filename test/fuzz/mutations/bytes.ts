import type { Dice } from '../dice.js';

export type Mutation = (bytes: Buffer, dice: Dice) => Buffer;

/** Extreme counts and lengths, as fixed-width integers of either order and as varints. */
const NUMBERS = [
  ...['00', '01', '7f', '80', 'ff', '0000', 'ffff', '00000000', 'ffffffff', 'ffffff7f', '7fffffff'],
  ...['00000080', 'ffff03', 'feffff0f', 'ffffff1f', 'feffffff07', 'feffffff0f', 'ffffffff0f'],
  ...['feffffffffffffffff01', 'ffffffffffffffffff01', 'ffffffffffffffff', 'fcfaffffff'],
].map((hex) => Buffer.from(hex, 'hex'));

export function spliced(bytes: Buffer, start: number, end: number, put: Uint8Array): Buffer {
  return Buffer.concat([bytes.subarray(0, start), put, bytes.subarray(end)]);
}

/** Keeps the length, so that offsets and sizes stated elsewhere still hold. */
export const overwriteBytes: Mutation = (bytes, dice) => {
  const copy = Buffer.from(bytes);
  // Headers hold the counts and lengths.
  const at = dice.below(dice.oneIn(3) ? Math.min(bytes.length, 32) : bytes.length);
  dice.pick([
    () => (copy[at] = copy[at]! ^ (1 << dice.below(8))),
    () => (copy[at] = copy[at]! + dice.pick([-2, -1, 1, 2])),
    () => dice.pick(NUMBERS).copy(copy, at),
    () => dice.pick(NUMBERS).copy(copy, at),
    () => sliceOf(bytes, dice).copy(copy, at),
  ])();
  return copy;
};

export const mutateBytes: Mutation = (bytes, dice) => {
  if (dice.oneIn(2)) return overwriteBytes(bytes, dice);
  const at = dice.below(bytes.length);
  const slice = sliceOf(bytes, dice);
  return dice.pick([
    () => bytes.subarray(0, at),
    () => spliced(bytes, at, at + slice.length, Buffer.alloc(0)),
    () => spliced(bytes, at, at + 1, dice.pick(NUMBERS)),
    () => spliced(bytes, at, at, slice),
    () => spliced(bytes, at, at, Buffer.concat(Array(dice.repeats(slice.length)).fill(slice))),
  ])();
};

function sliceOf(bytes: Buffer, dice: Dice): Buffer {
  const start = dice.below(bytes.length);
  return bytes.subarray(start, start + dice.pick([1, 2, 4, 16, 64]));
}

/** One of the mutations. Name one twice to choose it more often. */
export function anyOf(...mutations: Mutation[]): Mutation {
  return (bytes, dice) => dice.pick(mutations)(bytes, dice);
}

export function asText(mutate: (text: string, dice: Dice) => string): Mutation {
  return (bytes, dice) => Buffer.from(mutate(bytes.toString(), dice));
}
