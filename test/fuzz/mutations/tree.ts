import type { Dice } from '../dice.js';
import { mutateBytes } from './bytes.js';
import { mutateText } from './text.js';

type Holder = Record<string, unknown>;

const INTS = [0, 1, 2, 3, 5, 6, 7, 8, -1, 1000, 30_000_000, 2 ** 31 - 1, -(2 ** 31)];
const LONGS = [...INTS.map(BigInt), 9_000_000n, 2n ** 53n - 1n, 2n ** 63n - 1n, -(2n ** 63n)];

/** Changes one value of decoded Avro or Thrift in place, mostly to another of its type. */
export function mutateTree(tree: object, dice: Dice, otherTypes: readonly unknown[]): void {
  const places = placesIn(tree as Holder);
  if (places.length === 0) return;
  const [holder, key] = dice.pick(places);
  const namesakes = places.filter(([, name]) => name === key);
  if (dice.oneIn(8)) holder[key] = dice.pick(otherTypes);
  else if (dice.oneIn(6)) holder[key] = dice.pick(namesakes)[0][key];
  else holder[key] = another(holder[key], dice);
}

function another(value: unknown, dice: Dice): unknown {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return dice.pick([...INTS, value + 1, value - 1]);
  if (typeof value === 'bigint') return dice.pick([...LONGS, value + 1n, value - 1n]);
  if (typeof value === 'string') return mutateText(value, dice);
  if (value instanceof Uint8Array) return mutateBytes(Buffer.from(value), dice);
  if (!Array.isArray(value) || value.length === 0) return value ?? dice.pick(LONGS);
  if (dice.oneIn(2)) return value.toSpliced(dice.below(value.length), 1);
  return value.concat(Array(dice.repeats(1000)).fill(dice.pick(value)));
}

function placesIn(tree: Holder): [Holder, string][] {
  const places: [Holder, string][] = [];
  const holders = new Set([tree]);
  for (const holder of holders) {
    for (const [key, value] of Object.entries(holder)) {
      places.push([holder, key]);
      if (value instanceof Object && !(value instanceof Uint8Array)) holders.add(value as Holder);
    }
  }
  return places;
}
