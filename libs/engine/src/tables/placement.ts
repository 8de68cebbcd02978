import type { DatasetType, EngineSettings, TableRef } from '@twinlake/contracts';
import picomatch from 'picomatch';
import type { Name } from '../facts/name.js';
import { namespacePart } from '../facts/naming.js';

type Matcher = (name: string) => boolean;

const LAYERS = ['bronze', 'silver', 'gold'];
const LAYER_WORD = new RegExp(`(?<![a-z])(?:${LAYERS.join('|')})(?![a-z])`, 'gi');
const STREAM_NAMESPACE = /^(kafka|pulsar|kinesis|pubsub)\b|^arn:aws:kinesis:/;
const TEMPORARY_NAME = /__dbt_(tmp|backup)/i;
/** A staging folder, or one named for a single run by a UUID or a time. */
const SCRATCH_PATH =
  /(^|\/)(_temporary|\.(spark|hive)-staging|1\d{9}(\d{3})?\/*$)|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}[^/]*\/*$/i;

/** In a glob, `*` matches any text, dots and slashes too, and letter case is ignored. */
function matcher(globs: readonly string[]): Matcher {
  const options = { bash: true, dot: true, nocase: true, nonegate: true, windows: false };
  return picomatch(
    globs.filter(Boolean).map((glob) => glob.replace(/[()|]/g, '\\$&')),
    options,
  );
}

function matchers(globs: Readonly<Record<string, readonly string[]>>): [string, Matcher][] {
  return Object.entries(globs).map(([label, patterns]) => [label, matcher(patterns)]);
}

/** What a table's names say about it. `names` has the preferred one first. */
export class Placement {
  private readonly domains: [string, Matcher][];
  private readonly layers: [string, Matcher][] | null;
  private readonly isTemporary: Matcher;
  private readonly owned: [string, Matcher][];
  private readonly exceptions: { table: Matcher; keeper: Matcher; reason: string }[];

  constructor(settings: EngineSettings) {
    this.domains = matchers(settings.domains);
    this.layers = settings.layers && matchers(settings.layers);
    this.isTemporary = matcher(settings.temporary);
    this.owned = matchers(settings.owners);
    this.exceptions = settings.exceptions.map(({ tables, keepers, reason }) => ({
      table: matcher(tables),
      keeper: keepers ? matcher(keepers) : () => true,
      reason,
    }));
  }

  owners(names: readonly TableRef[]): string[] {
    return this.owned.filter(([, matches]) => anyOf(names, matches)).map(([owner]) => owner);
  }

  /** The reason of the first exception that covers the pair. */
  exception(table: readonly TableRef[], keeper: readonly TableRef[]): string | undefined {
    return this.exceptions.find((one) => anyOf(table, one.table) && anyOf(keeper, one.keeper))
      ?.reason;
  }

  domain(names: readonly TableRef[]): string | undefined {
    return firstMatch(this.domains, names);
  }

  /** A glob outranks the table's tag, and the tag outranks a guess from the words in its names. */
  layer(names: readonly TableRef[], tag: string | null): string | null {
    if (this.layers) return firstMatch(this.layers, names) ?? tag;
    if (tag !== null) return tag;
    for (const { name, namespace } of names) {
      const word = layerWordIn(name) ?? layerWordIn(namespace);
      if (word) return word;
    }
    return null;
  }

  /**
   * Outranks a declared type: Debezium, for one, calls its topics tables. `isConfirmed`: a look at
   * the table's own metadata has shown that it is one, whatever its folder is called.
   */
  type(preferred: Name, names: readonly TableRef[], isConfirmed: boolean): DatasetType | undefined {
    const namespace = namespacePart(preferred);
    if (STREAM_NAMESPACE.test(namespace)) return 'stream';
    const temporary =
      namespace.startsWith('inmemory') ||
      names.some(({ name }) => this.isTemporary(name)) ||
      TEMPORARY_NAME.test(preferred.key) ||
      // A catalog name is always preferred, so this path has none.
      (preferred.isLocation && !isConfirmed && SCRATCH_PATH.test(names[0]?.name ?? ''));
    return temporary ? 'temporary' : undefined;
  }
}

function firstMatch(labels: [string, Matcher][], names: readonly TableRef[]): string | undefined {
  return labels.find(([, matches]) => anyOf(names, matches))?.[0];
}

function anyOf(names: readonly TableRef[], matches: Matcher): boolean {
  return names.some(({ name }) => matches(name));
}

function layerWordIn(name: string): string | undefined {
  const words = name.match(LAYER_WORD);
  if (!words) return undefined;
  const word = (words.length === 1 ? words[0] : decidingWordIn(name))?.toLowerCase();
  return LAYERS.find((layer) => layer === word);
}

/** The outermost part that has one decides. Tables put it first, and databases last. */
function decidingWordIn(name: string): string | undefined {
  const parts = name.split(/[./]/);
  const place = parts.findIndex((part) => part.search(LAYER_WORD) >= 0);
  return parts[place]?.match(LAYER_WORD)?.at(place === parts.length - 1 ? 0 : -1);
}
