/** The first few in an order, without sorting a hub's thousands of neighbours. */
export function firstOf<Item>(
  items: Iterable<Item>,
  count: number,
  compare: (a: Item, b: Item) => number,
): Item[] {
  const first: Item[] = [];
  for (const item of items) {
    const place = first.findLastIndex((other) => compare(other, item) <= 0) + 1;
    if (place >= count) continue;
    first.splice(place, 0, item);
    first.length = Math.min(first.length, count);
  }
  return first;
}
