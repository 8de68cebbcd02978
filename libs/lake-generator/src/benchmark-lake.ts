import { EventLog, FIXED_START, type GeneratedLake, type Table } from './event-log.js';
import { Random } from './random.js';
import { COLUMN_NAMES, DOMAINS, LAYERS, SUBJECTS } from './vocabulary.js';

const CHAIN_DEPTH = 300;

/**
 * A lake of exactly `size` tables, with one event for each. Of every 100 tables, 2 share one
 * template, 1 is a planted copy, 20 read the hub and 30 continue a chain that grows 300 deep.
 */
export function benchmarkLake(size: number, seed = 1): GeneratedLake {
  const planted: GeneratedLake['planted'] = [];
  return { events: [...benchmarkEvents(size, seed, planted)], planted };
}

/** The same events, made as they are asked for. A smaller lake is the start of a larger one. */
export function* benchmarkEvents(
  size: number,
  seed = 1,
  planted: GeneratedLake['planted'] = [],
): Generator<object> {
  const random = new Random(seed);
  const log = new EventLog(random, FIXED_START);
  const template = columns(random, []);

  const hub = newTable(random, 0, []);
  log.write(hub, []);
  const originals = [hub];
  let latest = hub;
  let chain: Table[] = [];

  for (let index = 1; index < size; index++) {
    yield* log.take();
    const place = index % 100;
    if (place === 99) {
      const copy = { ...latest, name: `${latest.name}_copy` };
      log.write(copy, [latest]);
      planted.push({ table: copy.name, keeper: latest.name });
      continue;
    }

    const continuesChain = place % 10 >= 1 && place % 10 <= 3;
    const sources = new Set(continuesChain ? chain.slice(-1) : someOf(random, originals));
    if (index % 5 === 0) sources.add(hub);

    latest = newTable(random, index, [...sources]);
    if (place === 25 || place === 76) latest.columns = template;
    log.write(latest, [...sources]);
    originals.push(latest);

    if (continuesChain) chain.push(latest);
    if (chain.length > CHAIN_DEPTH) chain = [];
  }
  yield* log.take();
}

function someOf(random: Random, tables: readonly Table[]): Table[] {
  return Array.from({ length: random.between(0, 3) }, () => random.pick(tables));
}

function newTable(random: Random, index: number, sources: readonly Table[]): Table {
  const domain = random.pick(DOMAINS);
  return {
    name: `${domain}_${random.pick(LAYERS)}.${random.pick(SUBJECTS)}_${index}`,
    columns: columns(random, sources[0]?.columns ?? []),
    owner: `team:${domain}`,
    rows: Math.round(10 ** (3 + 5 * random.fraction())),
  };
}

/** From 8 to 50 columns, of which up to half are carried over from the table's first source. */
function columns(random: Random, inherited: readonly string[]): string[] {
  const count = random.between(8, 50);
  const names = new Set(inherited.slice(0, random.between(0, Math.floor(count / 2))));
  while (names.size < count) names.add(random.pickSkewed(COLUMN_NAMES));
  return [...names];
}
