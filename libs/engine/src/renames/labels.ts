const LEAST_COLUMNS = 3;
const LEAST_LETTERS = 2;

/** Labels that say where a table is in a pipeline, and nothing of its values. */
const LAYER = '(?:stg|staging|raw|src|tmp|temp|ods|dwh|dw|bronze|silver|gold)';
const LAYER_PREFIX = new RegExp(`^${LAYER}_*`);
const LAYER_SUFFIX = new RegExp(`_${LAYER}(?=\\.|$)`);

type Strip = (name: string) => string;

/** The ways to take off what all the names begin or end with, such as `stg_`. A struct's is on its own name. */
export function* labelsOf(names: readonly string[]): Iterable<Strip> {
  if (names.length < LEAST_COLUMNS) return;
  for (const prefix of labelsIn(names)) yield (name) => name.slice(prefix);
  // Glued to names that happen to start alike, a label is shorter than their common start.
  const layer = layerLabelOf(names);
  if (layer) yield layer;
  if (!endAlike(names)) return;
  for (const suffix of labelsIn(names.map((name) => reversed(topOf(name))))) {
    yield (name) => topOf(name).slice(0, -suffix) + name.slice(topOf(name).length);
  }
}

/** False if no list that has these names has a label. */
export function mayShareLabel(names: readonly string[]): boolean {
  const start = names[0]?.slice(0, LEAST_LETTERS) ?? '';
  return (
    names.every((name) => name.startsWith(start)) ||
    names.every((name) => LAYER_SUFFIX.test(name)) ||
    endAlike(names)
  );
}

/** The way to take off a layer's label, if all the names have the same. */
export function layerLabelOf(names: readonly string[]): Strip | null {
  if (names.length < LEAST_COLUMNS) return null;
  const pattern = [LAYER_PREFIX, LAYER_SUFFIX].find((one) => {
    const label = one.exec(names[0] ?? '')?.[0];
    return label !== undefined && names.every((name) => one.exec(name)?.[0] === label);
  });
  return pattern ? (name) => name.replace(pattern, '') : null;
}

/** The lengths of the common start, up to its first separator and its second. Case styles leave none. */
function labelsIn([first = '', ...others]: readonly string[]): number[] {
  const [two = '', one = ''] = /^(\p{L}*[_ .-]?)(?:\p{L}+[_ -])?/u.exec(first) ?? [];
  let common = two;
  for (const name of others) {
    while (!name.startsWith(common)) common = common.slice(0, -1);
    if (common.length < LEAST_LETTERS) return [];
  }
  const short = Math.min(one.length, common.length);
  const lengths = common === two && two !== one ? [short, two.length] : [short];
  return lengths.filter((length) => length >= LEAST_LETTERS);
}

/** Few lists pass this, and it spares the others being reversed. */
function endAlike(names: readonly string[]): boolean {
  const ending = topOf(names[0] ?? '').slice(-LEAST_LETTERS);
  return names.every((name) => topOf(name).endsWith(ending));
}

function topOf(name: string): string {
  const dot = name.indexOf('.');
  return dot < 0 ? name : name.slice(0, dot);
}

function reversed(text: string): string {
  return Array.from(text).reverse().join('');
}
